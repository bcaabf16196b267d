import { checkRouteNames, checkRoutes as check } from "../../../../tests/support/routes.ts";

const source = (body: string) => ({
  "main.go": `package main
import ("net/http"; "github.com/gorilla/mux")
func list(w http.ResponseWriter, r *http.Request) {}
func auth(next http.Handler) http.Handler { return next }
func chain(h http.HandlerFunc, all ...func(http.Handler) http.Handler) http.Handler { return h }
func boxes(r *mux.Router) { r.HandleFunc("/boxes", list).Methods("GET", http.MethodPost).Name("boxes") }
func main() {
	r := mux.NewRouter().StrictSlash(true)
	${body}
}`,
});

Deno.test("a gorilla/mux route is built in any order, and Use guards earlier routes too", () =>
  check(
    source(`api := r.PathPrefix("/api/").Subrouter()
	boxes(api)
	api.Use(auth)
	r.Methods("PUT").Path("/jar").HandlerFunc(list)
	r.Methods("DELETE").Subrouter().Handle("/lid", chain(list, auth))
	r.PathPrefix("/files/").HandlerFunc(list)`),
    [
      "GET /api/boxes list [auth]",
      "POST /api/boxes list [auth]",
      "ANY /files/* list",
      "PUT /jar list",
      "DELETE /lid list [auth]",
    ],
  ));

Deno.test("a router that handles a prefix sees the whole path, but for what is stripped", () =>
  checkRouteNames(
    source(`inner := mux.NewRouter()
	boxes(inner)
	r.PathPrefix("/v1").Handler(http.StripPrefix("/v1", inner))`),
    ["GET /v1/boxes boxes", "POST /v1/boxes boxes"],
  ));

Deno.test("a field stands for the router that is assigned to it, also in code that is read before that", () =>
  check({
    "main.go": `package main
import ("net/http"; "github.com/gorilla/mux")
type App struct{ root, api *mux.Router }
func list(w http.ResponseWriter, r *http.Request) {}
func (a *App) routes() { a.api.HandleFunc("/boxes", list) }
func (a *App) start() {
	a.root = mux.NewRouter()
	a.api = a.root.PathPrefix("/api").Subrouter()
	a.root.HandleFunc("/ping", list)
}`,
  }, ["ANY /api/boxes list", "ANY /ping list"]));
