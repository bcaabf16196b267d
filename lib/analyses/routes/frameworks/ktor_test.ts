import { checkRoutes as check } from "../../../../tests/support/routes.ts";

const kotlin = (body: string) => `package shop\nimport io.ktor.server.routing.*\n${body}`;

Deno.test("Ktor's blocks nest through extensions in other files, with their arguments", () =>
  check({
    "Main.kt": kotlin(`fun main() {
  embeddedServer(Netty) {
    routing {
      val client = HttpClient()
      get("/") { client.get("/elsewhere") { } }
      authenticate("jwt") {
        route("/api") { crud("boxes") }
      }
      authenticate(optional = true) { webSocket("/live") { } }
      route("/jar", HttpMethod.Put) { handle { } }
    }
  }
}`),
    "Crud.kt": kotlin(`fun Route.crud(name: String) {
  route("/$name") {
    get { }
    admin { delete("{id}") { } }
  }
}
fun Route.admin(build: Route.() -> Unit) = route("admin") {
  install(Roles)
  build()
}
fun Route.lost() { post("/lost") { } }`),
  }, [
    "GET / (inline)",
    "GET /api/boxes (inline) [authenticate]",
    "DELETE /api/boxes/admin/{id} (inline) [authenticate, Roles]",
    "PUT /jar (inline)",
    "WEBSOCKET /live (inline) [authenticate(optional)]",
    "POST «dynamic»/lost (inline)",
  ]));

Deno.test("a typed Ktor route takes its path from a resource and that one's parent", () =>
  check({
    "Main.kt": kotlin(`@Resource("/boxes")
class Boxes {
  @Resource("{id}")
  class One(val parent: Boxes = Boxes(), val id: Long)
}
class Order
fun Application.module() {
  routing {
    get<Boxes.One> { box ->
      show(box)
    }
    route("/orders") {
      post<Order> { }
    }
  }
}`),
  }, ["GET /boxes/{id} (inline)", "POST /orders (inline)"]));

Deno.test("a resource without a body keeps its annotation", () =>
  check({
    "Styles.kt": kotlin(`
@Resource("/main.css")
class MainCss()

/** Serves it. */
fun Route.styles() {
    get<MainCss> {
        call.respond(call.resolveResource("blog.css")!!)
    }
}
`),
  }, ["GET «dynamic»/main.css (inline)"]));
