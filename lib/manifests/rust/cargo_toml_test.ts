import assert from "node:assert/strict";
import { catalogOf, checkDependencies as check } from "../../../tests/support/catalog.ts";

const WORKSPACE = {
  "Cargo.toml": `[workspace]
members = ["crates/*"]
package.version = "2.0.0"
[workspace.dependencies]
old = { package = "rand", version = "0.7" }
b = { path = "crates/b" }`,
  "crates/a/Cargo.toml": `[package]
name = "a-a"
version.workspace = true
[lib]
path = "a.rs"
[[bin]]
name = "tool"
path = "tool.rs"
[dependencies]
old.workspace = true
b = { workspace = true, optional = true }
[target.'cfg(unix)'.build-dependencies]
cc = "1"`,
  "crates/b/Cargo.toml": '[package]\nname = "b"\n[dev-dependencies]\nrand = "0.8"',
  "Cargo.lock": [
    'name = "a-a"\nversion = "2.0.0"\ndependencies = ["b", "cc", "rand 0.7.3"]',
    'name = "b"\nversion = "0.0.0"\ndependencies = ["rand 0.8.5"]',
    ...[["cc", "1.2.0"], ["rand", "0.7.3"], ["rand", "0.8.5"]]
      .map(([name, version]) => `name = "${name}"\nversion = "${version}"\nsource = "registry"`),
  ].map((crate) => `[[package]]\n${crate}\n`).join(""),
};

check("gives each crate what its workspace declares, and its own locked version", WORKSPACE, [
  "crates/a: old=rand 0.7 runtime -> 0.7.3",
  "crates/a: b - optional -> local",
  "crates/a: cc 1 build -> 1.2.0",
  "crates/b: rand 0.8 dev -> 0.8.5",
]);

Deno.test("a crate inherits its version, and declares its library and programs", async () => {
  const [{ version, entries, manager }] = (await catalogOf(WORKSPACE)).packages;
  assert.deepEqual([version?.value, version?.cite.path, manager?.folder], ["2.0.0", "Cargo.toml", ""]);
  assert.deepEqual(entries.map((e) => `${e.kind} ${e.name} ${e.targets}`), [
    "library a_a a.rs",
    "command tool tool.rs",
  ]);
});
