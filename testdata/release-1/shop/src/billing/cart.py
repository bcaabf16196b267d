def add(item, cart=[]):
    cart.append(item)
