import { checkRoutes as check } from "../../../../tests/support/routes.ts";

Deno.test("Gin's groups take the middleware that stands when they are made, also through a field", () =>
  check({
    "main.go": `package main
import ("net/http"; "github.com/gin-gonic/gin")
type Server struct{ admin *gin.RouterGroup }
func list(c *gin.Context) {}
func auth(c *gin.Context) {}
func boxes(group *gin.RouterGroup) { group.GET("/", list) }
func main() {
	api := gin.Default().Group("/api")
	boxes(api.Group("/open"))
	api.Use(auth)
	boxes(api.Group("/shut"))
	_ = Server{admin: api.Group("/admin")}
}
func (s *Server) routes() { s.admin.Handle(http.MethodPut, "/x", list) }`,
  }, ["PUT /api/admin/x list [auth]", "GET /api/open/ list", "GET /api/shut/ list [auth]"]));

Deno.test("a variable that is given another group means that group from there on", () =>
  check({
    "main.go": `package main
import "github.com/gin-gonic/gin"
func list(c *gin.Context) {}
func boxes(group *gin.RouterGroup) {
	group = group.Group("/boxes")
	group.GET("/all", list)
}
func main() {
	api := gin.Default().Group("/api")
	api.GET("/old", list)
	api = api.Group("/v2")
	boxes(api)
}`,
  }, ["GET /api/old list", "GET /api/v2/boxes/all list"]));
