import { checkRoutes as check } from "../../../../tests/support/routes.ts";

Deno.test("axum's layers guard the routes before them", () =>
  check({
    "Cargo.toml": `[package]\nname = "a"\n[dependencies]\naxum = "0.8"`,
    "src/main.rs": `use axum::{middleware, routing::get, Router};
fn list() {}
fn create() {}
fn auth() {}
fn boxes() -> Router { Router::new().route("/", get(list).post(create)) }
fn main() {
    let app = Router::new().nest("/boxes", boxes()).layer(middleware::from_fn(auth));
    let app = app.route("/health", get(|| async {}));
}`,
  }, ["GET /boxes list [auth]", "POST /boxes create [auth]", "GET /health (inline)"]));
