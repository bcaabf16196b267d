import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { callLines, symbolLines } from "../../../tests/support/graph.ts";
import { lastName } from "../expr.ts";

const SOURCE = `//! # Boxes
//!
//! Opens boxes. And more.

/// A box. It holds things.
#[derive(Debug)]
pub struct Box {
    pub(crate) size: u8,
}
pub enum Lid { Flat, Round(u8) }
pub trait Open { fn open(&self); }
impl Open for Box {
    fn open(&self) {
        fn local() {}
        close(self)
    }
}
impl<T> std::convert::From<T> for Box { fn from(_: T) -> Self { todo!() } }
fn close<T>(it: T) where T: Open {}
macro_rules! twice { () => {} }
const MOST: u8 = 3;
mod inner { pub type Size = u8; }
`;

async function symbolsOf(source: string): Promise<string[]> {
  return symbolLines(await codebaseOf({ "lib.rs": source })).map((line) => line.replace("lib.rs::", ""));
}

Deno.test("Rust items are defined with their attributes, and a trait's methods are told apart by the trait", async () => {
  assert.deepEqual(await symbolsOf(SOURCE), [
    "struct Box 6-9",
    "field Box.size 8-8",
    "enum Lid 10-10",
    "constant Lid.Flat 10-10",
    "constant Lid.Round 10-10",
    "interface Open 11-11",
    "method Open.open 11-11",
    "method Box.open(Open) 13-16",
    "function Box.open.local 14-14",
    "method Box.from(From<T>) 18-18",
    "function close 19-19",
    "macro twice 20-20",
    "constant MOST 21-21",
    "namespace inner 22-22",
    "type inner.Size 22-22",
  ]);
});

Deno.test("Rust items have their signature, visibility and first sentence, and the file its own", async () => {
  const { symbols, facts } = await codebaseOf({ "lib.rs": SOURCE });
  const described = symbols.filter(({ name }) => ["Box", "size", "close"].includes(name));
  assert.deepEqual(described.map(({ signature, visibility, doc }) => [signature, visibility, doc]), [
    ["pub struct Box", "public", "A box."],
    ["pub(crate) size: u8", "internal", undefined],
    ["fn close<T>(it: T)", "private", undefined],
  ]);
  assert.deepEqual(facts.get("lib.rs")!.code!.doc, { text: "Opens boxes.", start: 1, end: 3 });
});

Deno.test("A Rust file with a BOM and CRLF reads like a clean one", async () => {
  assert.deepEqual(await symbolsOf(`\uFEFF${SOURCE.replaceAll("\n", "\r\n")}`), await symbolsOf(SOURCE));
});

Deno.test("What stands around a Rust syntax error is kept, and the error is reported", async () => {
  const codebase = await codebaseOf({ "lib.rs": "fn a() {}\nfn b() { let = ; }\nfn c() { a() }\n" });
  assert.deepEqual(callLines(codebase), ["lib.rs::c -> lib.rs::a"]);
  assert.deepEqual(codebase.problems.map(({ line }) => line), [2]);
});

Deno.test("Rust that nests without end is survived", async () => {
  const nest = (open: string, close: string) => `${open.repeat(3000)}${close.repeat(3000)}`;
  const source = `fn a() { ${nest("m!(\n", ")\n")}; ${nest("{\n", "}\n")} }\nfn b() {}\n`;
  assert.deepEqual((await codebaseOf({ "lib.rs": source })).symbols.map(({ name }) => name), ["a", "b"]);
});

Deno.test("Rust attributes keep their arguments", async () => {
  const source = `struct Cli {\n#[arg(short, long = "port", value_parser = parse, num_args = 1..)]\nport: u16 }`;
  const { definitions, calls } = (await codebaseOf({ "lib.rs": source })).codeOf("lib.rs");
  const [decorator] = definitions[1].decorators!;
  assert(decorator.is === "call");
  const { callee, args, named } = calls[decorator.index];
  assert.deepEqual([callee, ...args].map(lastName), ["arg", "short"]);
  assert.deepEqual(named!.map(([key, { is }]) => `${key} ${is}`), [
    "long text",
    "value_parser name",
    "num_args unknown",
  ]);
});
