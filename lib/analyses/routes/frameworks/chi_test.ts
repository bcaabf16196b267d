import { checkRoutes as check } from "../../../../tests/support/routes.ts";

Deno.test("chi nests routes, groups and mounted routers", () =>
  check({
    "main.go": `package main
import "github.com/go-chi/chi/v5"
func list() {}
func auth() {}
func page() {}
func admin() chi.Router {
	r := chi.NewRouter()
	r.With(page).Get("/", list)
	return r
}
func main() {
	r := chi.NewRouter()
	r.Route("/api", func(r chi.Router) {
		r.Group(func(r chi.Router) {
			r.Use(auth)
			r.Mount("/admin", admin())
		})
		r.Post("/login", list)
	})
}`,
  }, ["GET /api/admin list [auth, page]", "POST /api/login list"]));
