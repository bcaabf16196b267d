import { checkRoutes as check } from "../../../../tests/support/routes.ts";

Deno.test("Echo's handler stands before its middleware, and only a group's Use goes by order", () =>
  check({
    "go.mod": "module shop",
    "main.go": `package main
import ("github.com/labstack/echo/v4"; "shop/boxes")
func log(next echo.HandlerFunc) echo.HandlerFunc { return next }
func main() {
	e := echo.New()
	boxes.Register(e.Group("/boxes"))
	e.Use(log)
}`,
    "boxes/boxes.go": `package boxes
import ("net/http"; "github.com/labstack/echo/v4")
func list(c echo.Context) error { return nil }
func auth(next echo.HandlerFunc) echo.HandlerFunc { return next }
func admin(next echo.HandlerFunc) echo.HandlerFunc { return next }
func Register(g *echo.Group) {
	g.GET("", list)
	g.Use(auth)
	g.Match([]string{http.MethodPut, "POST"}, "/:id", list, admin)
}`,
  }, ["GET /boxes list [log]", "POST /boxes/:id list [log, auth, admin]", "PUT /boxes/:id list [log, auth, admin]"]));
