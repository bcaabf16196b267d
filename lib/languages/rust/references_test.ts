import { checkGraph } from "../../../tests/support/graph_cases.ts";

const TYPES = `pub const LIMIT: usize = 3;
pub struct Item { pub size: usize, pub run: fn() }
pub enum Lid { Flat, Round { width: u8 } }
pub fn open() {}`;

function check(behaviour: string, body: string, references: string[], unsettled: string[] = []) {
  const files = { "Cargo.toml": '[package]\nname = "a"', "src/lib.rs": `${TYPES.replaceAll("\n", " ")}\n${body}` };
  Deno.test(behaviour, () => checkGraph({ files, references, unsettled, problems: [] }));
}

check(
  "Rust's names are linked in conditions, lengths and patterns, and writes are told from reads",
  `fn f(mut item: Item, lid: Lid, all: [u8; LIMIT]) {
    if !(item.size > 0) { item.size += 1; }
    let Item { size, .. } = item;
    match lid { Lid::Round { width: 0..=LIMIT } => {} }
    'open: loop { let open = size; break 'open }
}`,
  [
    "2 type Item",
    "2 type Lid",
    "2 value LIMIT",
    "3 read Item.size",
    "3 write Item.size",
    "4 read Item.size",
    "4 type Item",
    "5 read Lid.Round.width",
    "5 type Lid",
    "5 value LIMIT",
    "5 value Lid.Round",
  ],
);

check(
  "A Rust struct literal writes its fields",
  "fn f(size: usize) { Item { size, run: open }; }",
  ["2 callback open", "2 type Item", "2 write Item.run", "2 write Item.size"],
);

check(
  "Rust's format strings capture names, but not those that the call gives",
  `fn f(out: String, text: &str) {
    println!("{LIMIT}");
    write!(out, "{:>LIMIT$}", 1);
    println!("{{LIMIT}} {open}", open = 1);
    assert_eq!(text, "{LIMIT}");
}`,
  ["3 value LIMIT", "4 value LIMIT"],
);

check(
  "Paths, calls and fields are linked among the tokens of a Rust macro",
  `macro_rules! twice { ($it:expr) => { $crate::open(); $it.size; let open = 1; }; }
fn f(item: Item) {
    matches!(lid, Lid::Flat if item.size > 0);
    quote!(Lid::Flat);
}`,
  ["2 call open", "3 type Item", "4 read Item.size", "4 type Lid", "4 value Lid.Flat"],
  ["2 size: unknown receiver"],
);

check(
  "A Rust use that nothing else follows up is a reference",
  "mod inner { pub use super::{open, Item}; fn f(_: Item) {} }",
  ["2 import open", "2 type Item"],
);

check(
  "Rust's operators and loops call a trait's methods, and not a type's own of those names",
  `struct Row; use std::ops::{Add, IndexMut};
impl Add for Row { fn add(self, other: u8) {} }
impl IndexMut<u8> for Row { fn index_mut(&mut self, at: u8) {} }
impl IntoIterator for Row { fn into_iter(self) {} }
impl Row { fn eq(&self) {} }
fn f(row: Row) { row + 1; row[0] = 1; row == row; for _ in row {} }`,
  [
    ...[3, 4, 5, 6].map((line) => `${line} type Row`),
    "7 call Row.add",
    "7 call Row.index_mut",
    "7 call Row.into_iter",
    "7 type Row",
  ],
);

check(
  "Functions and named closures inside a Rust function are symbols",
  `fn f() {
    open();
    let open = || inner();
    open();
    fn inner() {}
}`,
  ["3 call open", "4 call f.inner", "5 call f.open"],
);

check("Rust 2024's extern blocks are read", 'unsafe extern "C" { pub safe fn lift(); }\nfn f() { lift() }', [
  "3 call lift",
]);
