require_relative "../lib/notifier"

RSpec.describe Notifier do
  it "names the parcel" do
    expect(Notifier.new("Depot").message_for("A1")).to include("A1")
  end
end
