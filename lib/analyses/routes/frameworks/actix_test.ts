import { checkRouteNames, checkRoutes as check } from "../../../../tests/support/routes.ts";

const files = {
  "Cargo.toml": `[package]\nname = "shop"\n[dependencies]\nactix-web = "4"`,
  "src/boxes.rs": `use actix_web::{get, route, web};
#[get("/{id}", wrap = "from_fn(owner)")]
async fn show() {}
#[route("/bulk", method = "PUT", method = "POST", name = "many")]
async fn bulk() {}
#[get("/lost")]
async fn lost() {}
pub fn routes(config: &mut web::ServiceConfig) {
    config.service(web::scope("/boxes").service((show, bulk)));
}`,
  "src/main.rs": `use actix_web::{guard, middleware::{from_fn, Logger}, web, App, HttpServer};
mod boxes;
async fn list() {}
async fn auth() {}
fn main() {
    HttpServer::new(|| {
        App::new()
            .wrap(from_fn(auth))
            .service(web::scope("/api").configure(boxes::routes))
            .route("/ping", web::head().to(list))
            .service(web::resource(["/a", "/b"]).to(list).guard(guard::Delete()).name("letter"))
            .wrap(Logger::default())
    });
}`,
};

Deno.test("actix registers handlers through scopes and configure, and the last wrap runs first", () =>
  check(files, [
    "DELETE /a list [Logger.default, auth]",
    "POST /api/boxes/bulk bulk [Logger.default, auth]",
    "PUT /api/boxes/bulk bulk [Logger.default, auth]",
    "GET /api/boxes/{id} show [Logger.default, auth, owner]",
    "DELETE /b list [Logger.default, auth]",
    "HEAD /ping list [Logger.default, auth]",
    "GET «dynamic»/lost lost",
  ]));

Deno.test("an actix route has its resource's name, or its function's", () =>
  checkRouteNames(files, [
    "DELETE /a letter",
    "POST /api/boxes/bulk many",
    "PUT /api/boxes/bulk many",
    "GET /api/boxes/{id} show",
    "DELETE /b letter",
    "HEAD /ping",
    "GET «dynamic»/lost lost",
  ]));
