import { checkRouteNames, checkRoutes as check } from "../../../../tests/support/routes.ts";

const source = (body: string) => ({
  "main.go": `package main
import "github.com/gofiber/fiber/v2"
func list(c *fiber.Ctx) error { return nil }
func auth(c *fiber.Ctx) error { return nil }
func boxes(router fiber.Router) { router.Get("/boxes", list).Name("boxes") }
func main() {
	app := fiber.New()
	${body}
}`,
});

Deno.test("a Fiber group's middleware guards every later route below its prefix", () =>
  check(
    source(`open := app.Group("/api")
	open.Get("/early", list)
	boxes(app.Group("/api", auth))
	open.Post("/late", list)
	app.Add("PUT", "/other", list)`),
    ["GET /api/boxes list [auth]", "GET /api/early list", "POST /api/late list [auth]", "PUT /other list"],
  ));

Deno.test("Fiber mounts applications, and fills groups and chains", () =>
  check(
    source(`inner := fiber.New()
	boxes(inner)
	app.Use([]string{"/v1"}, auth)
	app.Mount("/v1", inner)
	app.Use("/v2", inner)
	app.Route("/v3", boxes)
	app.RouteChain("/jar").Get(list).Delete(auth, list)`),
    [
      "DELETE /jar list [auth]",
      "GET /jar list",
      "GET /v1/boxes list [auth]",
      "GET /v2/boxes list",
      "GET /v3/boxes list",
    ],
  ));

Deno.test("a Fiber group's name stands before those of its routes", () =>
  checkRouteNames(source(`boxes(app.Group("/api").Name("api."))`), ["GET /api/boxes api.boxes"]));
