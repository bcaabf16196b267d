import { checkRoutes as check } from "../../../../tests/support/routes.ts";

Deno.test("net/http reads methods from patterns, and follows a mux through its wrappers", () =>
  check({
    "main.go": `package main
import "net/http"
func list(w http.ResponseWriter, r *http.Request) {}
func auth(next http.Handler) http.Handler { return nil }
func logged(next http.Handler) http.Handler { return nil }
func api() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /boxes/{id}", list)
	return auth(mux)
}
func main() {
	mux := http.NewServeMux()
	mux.Handle("/api/", http.StripPrefix("/api", api()))
	mux.Handle("/own", auth(http.HandlerFunc(list)))
	http.Get("/client")
	http.ListenAndServe(":80", logged(mux))
}`,
  }, ["GET /api/boxes/{id} list [logged, auth]", "ANY /own list [logged, auth]"]));
