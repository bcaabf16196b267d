import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import type { FileContents } from "../../../tests/support/memory_folder.ts";
import { callers } from "./callers.ts";
import { resolveTarget } from "./targets.ts";

/** The id that `written` stands for, and then its callers. */
async function ask(files: FileContents, written: string) {
  const codebase = await codebaseOf(files);
  const { target, calls } = callers(codebase, resolveTarget(codebase, written));
  return [target, ...calls.items.map(({ kind, id }) => `${kind} ${id}`)];
}

const HEADER = { "box.h": "void lift(void);", "main.c": '#include "box.h"\nint main(void) { lift(); }' };
const LIFT = '#include "box.h"\nvoid lift(void) {}';

Deno.test("A prototype has the callers of its definition, and their name is not ambiguous", async () => {
  const files = { ...HEADER, "box.c": LIFT };
  assert.deepEqual(await ask(files, "lift"), ["box.c::lift", "call main.c::main"]);
  assert.deepEqual(await ask(files, "box.h::lift"), ["box.h::lift", "call main.c::main"]);
});

Deno.test("A call that ends at a prototype reaches the definition of each platform", async () => {
  const files = { ...HEADER, "unix/box.c": LIFT, "win/box.c": LIFT };
  assert.deepEqual(await ask(files, "lift"), ["box.h::lift", "call main.c::main"]);
  assert.deepEqual(await ask(files, "win/box.c::lift"), ["win/box.c::lift", "dispatch main.c::main"]);
});

Deno.test("A static function of the same name is another one", async () => {
  const files = { ...HEADER, "box.c": LIFT, "crane.c": "static void lift(void) {}" };
  await assert.rejects(ask(files, "lift"), /ambiguous/);
});

Deno.test("A call through a pointer is listed for the function that is stored in it", async () => {
  const files = {
    "a.c": `int get(void) {}
struct op { int (*run)(void); };
struct op it = { get };
int serve(void) { return it.run(); }`,
  };
  assert.deepEqual(await ask(files, "get"), ["a.c::get", "dispatch a.c::serve"]);
});

Deno.test("Another store into a pointer is no use of the function that it held", async () => {
  const source = "int get(void) {}\nint (*hook)(void) = get;\nvoid clear(void) { hook = 0; }";
  const codebase = await codebaseOf({ "a.c": source });
  const { uses } = callers(codebase, resolveTarget(codebase, "get"));
  assert.deepEqual(uses.items.map(({ id }) => id), ["a.c::hook"]);
});

Deno.test("A type and its extensions are one target", async () => {
  const files = { "Box.swift": "struct Box {}", "Lid.swift": "extension Box {}\nfunc make() { Box() }" };
  assert.deepEqual(await ask(files, "Box"), ["Box.swift::Box", "call Lid.swift::make"]);
});
