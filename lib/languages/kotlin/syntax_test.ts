import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { callLines, symbolLines } from "../../../tests/support/graph.ts";
import { testTargets } from "../../../tests/support/graph_cases.ts";

const BOX = `package a

/** Holds things. */
open class Box
private constructor(val size: Int, depth: Int) {
  fun open(): Box = this
  companion object {
    const val PATH = "/boxes"
    fun of(): Box = TODO()
  }
}
internal fun Box.seal(tight: Boolean = true, done: (Box) -> Unit = {}) {}
fun box(block: Box.() -> Unit) {}
typealias Crate = Box
`;

/** A class with an `open` of its own, in the package of `Box`, whose method has this body. */
const beside = (body: string) => ({
  "Box.kt": BOX,
  "Use.kt": `package a\nclass Use {\n  fun open() {}\n  fun f(b: Box, out: Outside) {\n${body}\n  }\n}\n`,
});

Deno.test("Kotlin definitions have a kind, a range and a visibility", async () => {
  const { symbols } = await codebaseOf({ "Box.kt": BOX });
  assert.deepEqual(symbols.map((it) => `${it.visibility} ${it.kind} ${it.qualifiedName} ${it.start}-${it.end}`), [
    "public class Box 4-11",
    "public field Box.size 5-5",
    "public method Box.open 6-6",
    "public constant Box.PATH 8-8",
    "public method Box.of 9-9",
    "internal function seal 12-12",
    "public function box 13-13",
    "public type Crate 14-14",
  ]);
  assert.equal(symbols[0].doc, "Holds things.");
});

Deno.test("a Kotlin file with a BOM and CRLF gives the same symbols", async () => {
  const saved = await codebaseOf({ "Box.kt": `\ufeff${BOX.replaceAll("\n", "\r\n")}` });
  assert.deepEqual(symbolLines(saved), symbolLines(await codebaseOf({ "Box.kt": BOX })));
});

Deno.test("a Kotlin syntax error is listed, and what stands around it kept", async () => {
  const { symbols, problems } = await codebaseOf({ "a.kt": "fun f() {}\nfun g() { val = }\n" });
  assert.equal(symbols[0].name, "f");
  assert.equal(problems.length, 1);
});

Deno.test("an annotated Kotlin class needs no body", async () => {
  assert.deepEqual(symbolLines(await codebaseOf({ "a.kt": "@Target\nannotation class A\n@Json data object B\n" })), [
    "class a.kt::A 1-2",
    "class a.kt::B 3-3",
  ]);
});

Deno.test("a Kotlin string template keeps its names and its text", async () => {
  const { codeOf } = await codebaseOf({ "a.kt": 'val url = "$ROOT/a"\n' });
  assert.deepEqual(codeOf("a.kt").definitions[0].value, {
    is: "concat",
    parts: [{ is: "name", name: "ROOT", line: 1 }, { is: "text", value: "/a" }],
  });
});

testTargets("a companion's functions are its class's", beside("Box.of()\nBox.Companion.of()"), ["Box.of", "Box.of"]);
testTargets("an extension applies to its own type only", beside("b.seal()\nout.seal()\nthis.seal()"), ["seal"]);
testTargets("a trailing lambda goes to the last parameter", beside("b.seal {\nit.open()\n}"), ["seal", "Box.open"]);
testTargets("a function type gives a lambda its receiver", beside("box {\nopen()\n}"), ["box", "Box.open"]);
testTargets("a type alias has its type's methods", beside("val c: Crate = b\nc.open()\nc.seal()"), [
  "Box.open",
  "seal",
]);
testTargets("a call is found behind a prefix operator", beside("if (!b.open()) return"), ["Box.open"]);
testTargets("a check narrows a variable", beside("if (out is Box) out.open()\nout.open()"), ["Box.open"]);

testTargets(
  "scope functions pass their subject as the receiver or as it",
  beside("b.apply { open() }\nwith(b) { open() }\nb.let { it.open() }\nb.also { open() }\nb.apply {}.open()"),
  ["Box.open", "Box.open", "Box.open", "Use.open", "Box.open"],
);

testTargets("a receiver from outside hides the methods around it", beside("out.apply { open() }"), []);

testTargets("a class may stand on one line", {
  "a.kt": "class A {\n  companion object { fun of() = 1 }\n}\ninterface B { fun f() }\nfun g(b: B) = b.f() + A.of()\n",
}, ["B.f", "A.of"]);

testTargets("a private function is not seen from another file", {
  "a.kt": "package a\nprivate fun helper() {}\n",
  "b.kt": "package a\nfun f() = helper()\n",
}, []);

Deno.test("Kotlin and Java call each other across Gradle modules", async () => {
  const codebase = await codebaseOf({
    "app/build.gradle.kts": 'dependencies { implementation(project(":libs:core")) }\n',
    "app/Use.kt": "package b\nimport a.Tool as T\nfun f() = T.run()\n",
    "libs/core/build.gradle.kts": "",
    "libs/core/Box.kt": BOX,
    "libs/core/Tool.java": "package a; public class Tool { public static void run() { Box.of(); } }",
  });
  assert.deepEqual(callLines(codebase), [
    "app/Use.kt::f -> libs/core/Tool.java::Tool.run",
    "libs/core/Tool.java::Tool.run -> libs/core/Box.kt::Box.of",
  ]);
});

testTargets("a trailing lambda passes over defaults to a parameter whose type is an alias", {
  "A.kt": `typealias Change = (Int) -> Int
interface Box {
  val change: Change
}
fun Box.change(times: Int = 1, how: Change) {}
fun Box.keep() {
  change { it }
}`,
}, ["change"]);

testTargets("a Kotlin class with an outside base calls a top-level function, and not the outer class's namesake", {
  "Box.kt": `fun shut() {}
class Box {
  fun add(n: Int) {}
  inner class Items : Outside() {
    fun f() { add(1) }
    fun g() { shut() }
  }
  val items = object : Outside() {
    fun f() { add(1) }
  }
}`,
}, ["shut"]);

testTargets("a type argument before a lambda, a get after a variable, and dynamic are calls", {
  "A.kt": `fun <T> post(block: () -> Unit) {}
fun get(path: String) {}
fun \`dynamic\`() {}
fun routes() {
  post<Login> { }
  val count = 1
  get("/")
  dynamic()
}`,
}, ["post", "get", "dynamic"]);
