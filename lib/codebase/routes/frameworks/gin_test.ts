import { checkRoutes as check } from "../../../testing/routes.ts";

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
