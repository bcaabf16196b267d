def tax_on(amount):
    return amount // 5
