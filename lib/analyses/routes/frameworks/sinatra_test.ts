import { checkRoutes as check } from "../../../../tests/support/routes.ts";

Deno.test("Sinatra's routes stand in its applications, and in no other class", () =>
  check({
    "classic.rb": `require "sinatra"\nget("/hi") { "hi" }`,
    "app.rb": `require "sinatra/base"
class App < Sinatra::Base
  use Auth
  namespace "/api" do
    post "/boxes" do end
  end
end
class Client < Other
  get("/no") {}
end`,
  }, ["POST /api/boxes (inline) [Auth]", "GET /hi (inline)"]));
