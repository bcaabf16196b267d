import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { symbolLines } from "../../../tests/support/graph.ts";

const BOX = `package a;

/** Holds <a href="https://example.com"><i>things</i></a>. More. */
@Entity @Table(name = "boxes")
public class Box<T> {
  static final int SIZE = 1, DEPTH = 2;
  private Box() { class Local { void hidden() {} } }
  @Get("/a") protected T open(@Param("k") Key key) { return null; }
  interface Lid { void lift(); }
  enum Side { TOP }
  record Key(int id) {}
}
`;

Deno.test("Java definitions have a kind, a range and a visibility", async () => {
  const { symbols } = await codebaseOf({ "Box.java": BOX });
  assert.deepEqual(symbols.map((it) => `${it.visibility} ${it.kind} ${it.qualifiedName} ${it.start}-${it.end}`), [
    "public class Box 4-12",
    "internal constant Box.SIZE 6-6",
    "internal constant Box.DEPTH 6-6",
    "private constructor Box.Box 7-7",
    "protected method Box.open 8-8",
    "internal interface Box.Lid 9-9",
    "public method Box.Lid.lift 9-9",
    "internal enum Box.Side 10-10",
    "public constant Box.Side.TOP 10-10",
    "internal class Box.Key 11-11",
    "public property Box.Key.id 11-11",
  ]);
  assert.deepEqual([symbols[0].signature, symbols[0].doc], ["public class Box<T>", "Holds things."]);
});

Deno.test("Java annotations keep their arguments", async () => {
  const { definitions, calls } = (await codebaseOf({ "Box.java": BOX })).codeOf("Box.java");
  const [, table] = definitions[0].decorators!;
  assert.deepEqual(table.is === "call" && calls[table.index].named, [["name", { is: "text", value: "boxes" }]]);
});

Deno.test("a Java file with a BOM and CRLF gives the same symbols", async () => {
  const saved = await codebaseOf({ "Box.java": `\ufeff${BOX.replaceAll("\n", "\r\n")}` });
  assert.deepEqual(symbolLines(saved), symbolLines(await codebaseOf({ "Box.java": BOX })));
});

Deno.test("a Java syntax error is listed, and what stands around it kept", async () => {
  const { symbols, problems } = await codebaseOf({ "A.java": "class A {\n void f() { int = ; }\n void g() {}\n}\n" });
  assert.deepEqual(symbols.map(({ name }) => name), ["A", "f", "g"]);
  assert.deepEqual(problems.map(({ line }) => line), [2]);
});
