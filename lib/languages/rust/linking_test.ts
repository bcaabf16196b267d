import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { callLines, importLines, relationLines, useLines } from "../../../tests/support/graph.ts";
import type { Codebase } from "../../analyses/codebase.ts";

const manifest = (name: string, rest = "") => `[package]\nname = "${name}"\n${rest}`;

function check(name: string, view: (codebase: Codebase) => string[], files: Record<string, string>, lines: string[]) {
  Deno.test(`Rust: ${name}`, async () => {
    assert.deepEqual(view(await codebaseOf({ "Cargo.toml": manifest("app"), ...files })), lines);
  });
}

const targets = ({ calls }: Codebase) => calls.map(({ to }) => to.id);

/** Checks what the body of a function calls, among types that all have a method `run`. */
function checkBody(name: string, parameters: string, body: string, called: string[]) {
  const source = `
    struct A { b: B, run: u8 } struct B; struct Pair(A, B); enum E { One(A), Two { b: B } }
    trait Run { fn run(&self) {} }
    type Fallible<T> = std::result::Result<T, B>;
    impl A { fn new() -> Self { todo!() } fn run(&self) -> Fallible<B> { todo!() } fn is_some(&self) {} }
    impl B { fn run(&self) {} }
    fn f<T: Run + Send>(${parameters}) {\n${body.replaceAll("; ", ";\n")}\n}`;
  const view = ({ calls }: Codebase) => calls.map(({ to }) => to.qualifiedName);
  check(name, view, { "src/lib.rs": source }, called);
}

checkBody("a method is not the field of its name", "", "let a = A::new(); a.run(); a.b.run()", [
  "A.new",
  "A.run",
  "B.run",
]);
checkBody("pointers are seen through", "b: &std::rc::Rc<Box<B>>", "b.run()", ["B.run"]);
checkBody("the methods of Option are not its content's", "a: Option<A>", "a.is_some(); a.as_ref().unwrap().run()", [
  "A.run",
]);
checkBody("? unwraps an alias of Result", "a: A", "let b = a.run()?; b.run()", ["A.run", "B.run"]);
checkBody("an error is not the content", "r: Fallible<A>", "r.map_err(|e| e.run()); if let Err(e) = r { e.run() }", []);
checkBody(
  "closures and loops get elements",
  "all: Vec<A>, by: &[B]",
  "all.iter().map(|a| a.run()); for (_, b) in by.iter().enumerate() { b.run() }",
  ["A.run", "B.run"],
);
checkBody("patterns take variants apart", "e: E", "match e { E::One(x) => x.run(),\nE::Two { b: x } => x.run() }", [
  "A.run",
  "B.run",
]);
checkBody("tuple structs have numbered fields", "p: Pair", "p.1.run(); let Pair(a, _) = p; a.run()", [
  "B.run",
  "A.run",
]);
checkBody("if let binds nothing in else", "x: B, a: Option<A>", "if let Some(x) = a { x.run() }\nelse { x.run() }", [
  "A.run",
  "B.run",
]);
checkBody("a block's value uses its own variables", "x: A, b: B", "let y = { let x = b; x }; y.run()", ["B.run"]);
checkBody("bounds and dyn lead to the trait", "t: T, d: Box<dyn Run>", "t.run(); d.run()", ["Run.run", "Run.run"]);
checkBody("the arguments of macros are code", "a: A, b: B", 'assert!(a.run().is_ok()); json!({ "b": b.run() })', [
  "A.run",
  "B.run",
]);
checkBody("quoted code is not called", "a: A", "quote! { a.run() }", []);
checkBody("an unknown receiver gets no edge", "", "other::make().run(); let (f, _) = pair; f()", []);

check("modules are found by name, in mod.rs, inline and by path", targets, {
  "src/lib.rs":
    'mod a; mod b; #[path = "x/y.rs"] mod c; mod d { pub mod e; }\nfn f() {\na::g();\nb::h::g();\nc::g();\nd::e::g() }',
  "src/a.rs": "pub fn g() {}",
  "src/b/mod.rs": "pub mod h;",
  "src/b/h.rs": "pub fn g() {}",
  "src/x/y.rs": "pub fn g() {}",
  "src/d/e.rs": "pub fn g() {}",
}, ["src/a.rs::g", "src/b/h.rs::g", "src/x/y.rs::g", "src/d/e.rs::g"]);

check("use trees, renames, globs and re-exports are followed", callLines, {
  "src/lib.rs": "mod a; mod b; pub use a::{inner::*, a as first};",
  "src/a.rs": "pub fn a() {} pub mod inner { pub fn deep() { super::a() } }",
  "src/b.rs": "use crate::{self as root, first};\nfn f() { first();\nroot::deep() }",
}, ["src/a.rs::inner.deep -> src/a.rs::a", "src/b.rs::f -> src/a.rs::a", "src/b.rs::f -> src/a.rs::inner.deep"]);

check("a name is seen only where it is declared or imported", targets, {
  "src/lib.rs":
    `use a::*; use b::*; mod a { fn g() {} pub use crate::b::*; } mod b { pub fn g() {} pub use crate::a::*; }
    fn top() {} mod c { fn f() { top() } } fn f() { g(); lost() } fn h() { use c::f as g; }`,
}, ["src/lib.rs::b.g"]);

check("a name that a macro defines hides that of a glob", targets, {
  "src/lib.rs": "mod a { make!(g); } mod b { pub fn g() {} } use a::g; use b::*; fn f() { g() }",
}, []);

check("a struct with named fields does not hide a variant", targets, {
  "src/lib.rs": "struct Get { a: u8 } enum E { Get(Get) } use E::*; fn f(it: Get) { Get(it) }",
}, ["src/lib.rs::E.Get"]);

check("an impl block counts inside a nameless constant", targets, {
  "src/lib.rs": "struct A; const _: () = { impl A { fn g() {} } }; fn f() { A::g() }",
}, ["src/lib.rs::A.g"]);

check("a module, a function and a macro may share a name", targets, {
  "src/lib.rs": '#[macro_use] mod m; use m::m; fn format() {}\nfn f() { m();\nm::m();\nm!();\nformat!("") }',
  "src/m.rs": "pub fn m() {}\nmacro_rules! m { () => {} }",
}, ["src/m.rs::m()", "src/m.rs::m()", "src/m.rs::m(macro)"]);

check("a workspace's crates go by the names that the manifest gives them", targets, {
  "Cargo.toml": manifest("app", '[dependencies]\nnew-name = { package = "core-lib", path = "core" }\nother = "1"'),
  "src/main.rs": "fn main() { new_name::g();\nother::g() }",
  "core/Cargo.toml": manifest("core-lib"),
  "core/src/lib.rs": "pub fn g() {}",
  "other/Cargo.toml": manifest("other"),
  "other/src/lib.rs": "pub fn g() {}",
}, ["core/src/lib.rs::g"]);

check("tests reach the library by its name, and their own root by crate", targets, {
  "src/lib.rs": "pub fn g() {}",
  "tests/a.rs": "fn t() { app::g();\ncrate::util::g() }",
  "tests/all.rs": "mod a; mod util;",
  "tests/util.rs": "pub fn g() {}",
}, ["src/lib.rs::g", "tests/util.rs::g"]);

const IMPLS = {
  "src/lib.rs": `mod imp; pub struct A; pub struct W(A); pub trait T { fn own(&self); fn given(&self) {} }
    fn f(a: A, w: W) {\na.own();\na.given();\nw.own();\nA::from(1) }`,
  "src/imp.rs": `use crate::*; impl T for A { fn own(&self) {} } impl A { fn own(&self) {} }
    impl From<u8> for A { fn from(_: u8) -> A { A } } impl From<i8> for A { fn from(_: i8) -> A { A } }
    impl std::ops::Deref for W { type Target = A; fn deref(&self) -> &A { &self.0 } }`,
};

check("own methods come before a trait's, and several implementations get no edge", targets, IMPLS, [
  "src/imp.rs::A.own",
  "src/lib.rs::T.given",
  "src/imp.rs::A.own",
]);

check("impl blocks relate types and methods", relationLines, IMPLS, [
  "src/imp.rs::A.own(T) overrides src/lib.rs::T.own",
  "src/lib.rs::W embeds src/lib.rs::A",
  "src/lib.rs::A implements src/lib.rs::T",
]);

check("types and callbacks are uses, and the words of an attribute are not", useLines, {
  "src/lib.rs": "fn long() {} fn parse() {} struct A;\nstruct B { #[arg(long, value_parser = parse)] a: Vec<A> }",
}, ["type src/lib.rs::B.a -> src/lib.rs::A", "callback src/lib.rs::B.a -> src/lib.rs::parse"]);

check("mod, use and full paths are imports", importLines, {
  "src/lib.rs": "mod a;\nmod b;",
  "src/a.rs": "fn f() { crate::b::g() }",
  "src/b.rs": "use super::a::f; pub fn g() {}",
}, ["src/a.rs -> src/b.rs", "src/b.rs -> src/a.rs", "src/lib.rs -> src/a.rs", "src/lib.rs -> src/b.rs"]);

check("outside crates go by their package", ({ externalImports }) => externalImports.map(({ name }) => name), {
  "Cargo.toml": manifest("app", '[dependencies]\nserde-json = "1"\nrt = { package = "tokio", version = "1" }'),
  "src/main.rs": "use std::io;\n#[rt::main] fn main() { io::stdin(); serde_json::to_string(u8::MAX) }",
}, ["std", "tokio", "serde-json"]);

check("public is what pub leads to from the root", (it) => it.symbols.filter(it.isPublic).map(({ id }) => id), {
  "src/lib.rs":
    "mod hidden; pub mod open { pub fn a() {} pub(crate) fn b() {} } pub use hidden::Shown;\n#[cfg(test)] pub mod tests { pub fn t() {} }\n#[doc(hidden)] pub fn h() {}",
  "src/hidden.rs":
    "pub struct Shown; pub struct Unseen; impl Shown { pub fn new() {} fn own() {} }\n#[macro_export] macro_rules! m { () => {} }",
}, ["src/hidden.rs::Shown", "src/hidden.rs::Shown.new", "src/hidden.rs::m", "src/lib.rs::open", "src/lib.rs::open.a"]);

check(
  "what only tests compile is marked",
  ({ symbols }) => symbols.flatMap((it) => it.isTest ? it.qualifiedName : []),
  {
    "src/lib.rs":
      "#[cfg(test)] mod tests { fn t() {} }\n#[tokio::test] fn u() {}\n#[cfg(not(test))] fn v() {}\n#[cfg(test)] mod util;",
    "src/util.rs": "fn w() {}",
  },
  ["tests", "tests.t", "u", "util", "w"],
);

check(
  "libraries, their public modules and programs are entry points",
  ({ entryPoints }) => entryPoints.map(({ kind, name }) => `${kind} ${name}`),
  {
    "Cargo.toml": manifest("my-app"),
    "src/lib.rs": "pub mod net { pub fn a() {} }",
    "src/main.rs": "fn main() {}",
    "src/bin/tool.rs": "fn main() {}",
  },
  ["command my-app", "command tool", "library my_app", "library my_app::net"],
);

check("cloning a shared pointer does not clone its content", targets, {
  "src/lib.rs": `struct A; impl Clone for A { fn clone(&self) -> A { A } } impl A { fn run(&self) {} }
    fn f(shared: std::sync::Arc<A>) { shared.clone().run(); }`,
}, ["src/lib.rs::A.run"]);

Deno.test("Rust: routes and variables in a test module are not the product's", async () => {
  const { routes, env } = await codebaseOf({
    "Cargo.toml": manifest("app", `[dependencies]\naxum = "0.8"\n`),
    "src/lib.rs": `use axum::{routing::get, Router};
      pub fn app() -> Router { Router::new().route("/real", get(|| async {})) }
      #[cfg(test)]
      mod tests {
        use axum::{routing::get, Router};
        fn probe() { std::env::var("PROBE").unwrap(); let app = Router::new().route("/probe", get(|| async {})); }
      }`,
  });
  assert.deepEqual(routes.map(({ path, role }) => `${path} ${role}`), ["/real product", "/probe test"]);
  assert.deepEqual(env.map(({ name, isSample }) => [name, isSample]), [["PROBE", true]]);
});
