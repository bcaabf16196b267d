import assert from "node:assert/strict";
import { codebaseOf } from "../../tests/support/codebase.ts";
import { checkGraph } from "../../tests/support/graph_cases.ts";
import { memoryRepository } from "../../tests/support/memory_folder.ts";
import { testWorkspace } from "../../tests/support/workspace.ts";
import { Members } from "./inference/members.ts";

/** Longer than evaluations may nest. */
const DEPTH = 300;

/** For each extension: a class with the method `open`, and one that derives from `base` and calls it. */
const CHAINS: Record<string, [first: string, next: (name: string, base: string) => string]> = {
  java: ["class C0 { void open() {} }", (name, base) => `class ${name} extends ${base} { void use() { open(); } }`],
  cs: ["class C0 { public void open() {} }", (name, base) => `class ${name} : ${base} { void use() { open(); } }`],
  ts: ["class C0 { open() {} }", (name, base) => `class ${name} extends ${base} { use() { this.open(); } }`],
  py: ["class C0:\n  def open(self): pass", (name, base) => `class ${name}(${base}):\n  def use(self): self.open()`],
};

const steps = (depth: number) => Array.from({ length: depth }, (_, i) => [`C${i + 1}`, `C${i}`] as const);

for (const [extension, [first, next]] of Object.entries(CHAINS)) {
  Deno.test(`a call in a .${extension} file reaches the end of a long chain of bases`, async () => {
    // The most derived comes first, so that no ancestor's lineage is known yet.
    const source = [...steps(DEPTH).map(([name, base]) => next(name, base)).reverse(), first].join("\n");
    const { calls, symbolsNamed, ancestorsOf } = await codebaseOf({ [`chain.${extension}`]: source });
    assert.deepEqual(calls.map(({ to }) => to.qualifiedName), Array(DEPTH).fill("C0.open"));
    assert.equal(ancestorsOf(symbolsNamed(`C${DEPTH}`)[0]).length, DEPTH);
  });
}

/** How many ancestors the linker is handed in all, for a chain of generic classes that each have a file. */
async function ancestorsListed(depth: number): Promise<number> {
  const files = Object.fromEntries(
    steps(depth).map(([name, base]) => [
      `${name}.java`,
      `class ${name}<T> extends ${base}<T> implements Runnable { void take(C0 other) { take(this); } }`,
    ]),
  );
  const { lineage } = Members.prototype;
  const lineages = new Set<readonly unknown[]>();
  Members.prototype.lineage = function (instance) {
    const found = lineage.call(this, instance);
    lineages.add(found);
    return found;
  };
  try {
    assert.equal((await codebaseOf({ ...files, "C0.java": "class C0<T> {}" })).calls.length, depth);
  } finally {
    Members.prototype.lineage = lineage;
  }
  return lineages.values().reduce((sum, { length }) => sum + length, 0);
}

Deno.test("the work on a chain of bases grows no faster than the number of pairs of class and ancestor", async () => {
  const [short, long] = [await ancestorsListed(30), await ancestorsListed(60)];
  assert.ok(long < 4.5 * short, `${short} ancestors were listed for 30 classes, and ${long} for 60`);
});

Deno.test("a member that is added in the middle of a long chain is found by the next update", async () => {
  const fileOf = (name: string, base: string, body = "") => [`${name}.java`, `class ${name} extends ${base} {${body}}`];
  const files = {
    ...Object.fromEntries(steps(50).map(([name, base]) => fileOf(name, base))),
    "C0.java": "class C0 { Box lid; }",
    "Box.java": "class Box { void close() {} }",
    "Jar.java": "class Jar { void close() {} }",
    "Call.java": "class Call extends C50 { void call() { lid.close(); cap.close(); } }",
  };
  using workspace = testWorkspace();
  const options = { selection: { include: [], exclude: [] }, largeFile: 1024 };
  const targetsWith = async (body: string) => {
    const edited = { ...files, ...Object.fromEntries([fileOf("C25", "C24", body)]) };
    return (await workspace.graph(memoryRepository(edited), options)).callsIn("Call.java").map(({ to }) => to.id);
  };
  assert.deepEqual(await targetsWith(""), ["Box.java::Box.close"]);
  assert.deepEqual(await targetsWith("Jar lid;"), ["Jar.java::Jar.close"]);
  assert.deepEqual(await targetsWith("Jar cap;"), ["Box.java::Box.close", "Jar.java::Jar.close"]);
});

Deno.test("a shared ancestor comes after all that derive from it", async () => {
  const { symbolsNamed, ancestorsOf } = await codebaseOf({
    "a.py": "class Top: pass\nclass Left(Top): pass\nclass Right(Top): pass\nclass Bottom(Left, Right): pass",
  });
  assert.deepEqual(ancestorsOf(symbolsNamed("Bottom")[0]).map(({ name }) => name), ["Left", "Right", "Top"]);
});

Deno.test("what is embedded less deeply comes first", async () => {
  const { symbolsNamed, ancestorsOf } = await codebaseOf({
    "a.go": "package a\ntype Deep struct{}\ntype A struct{ Deep }\ntype B struct{}\ntype Outer struct{ A; B }",
  });
  assert.deepEqual(ancestorsOf(symbolsNamed("Outer")[0]).map(({ name }) => name), ["A", "B", "Deep"]);
});

Deno.test("each class in a cycle of bases has the members of the others", () =>
  checkGraph({
    files: { "a.ts": "class A extends B { a() { this.b(); } }\nclass B extends A { b() { this.a(); } }" },
    calls: ["a.ts::A.a -> a.ts::B.b", "a.ts::B.b -> a.ts::A.a"],
  }));
