require "sinatra"
require_relative "lib/notifier"

post "/notifications/:code" do
  Notifier.new(ENV.fetch("SENDER")).deliver(params[:code])
  status 202
end
