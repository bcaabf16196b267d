# Tells a recipient that a parcel is on its way.
class Notifier
  def initialize(sender)
    @sender = sender
  end

  def deliver(code)
    puts message_for(code)
  end

  def message_for(code)
    "#{@sender} has sent parcel #{code}"
  end
end
