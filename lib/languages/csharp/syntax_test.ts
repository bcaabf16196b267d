import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { symbolLines } from "../../../tests/support/graph.ts";

const BOX = `namespace A;

/// <summary>Holds things.</summary>
[Route("boxes", Name = "all")]
public class Box(int size) : ILid
#if NET
  , IDisposable
#endif
{
  const int Width = 1, Depth = 2;
  public List<int> Items { get; } = [];
#if NET
  protected void Open() { void Hidden() {} }
#else
  internal void Lift() {}
#endif
}
record struct Key(int Id);
enum Side { Top }
delegate void Opened(Box box);
`;

Deno.test("C# definitions have a kind, a range and a visibility", async () => {
  const { symbols, problems } = await codebaseOf({ "Box.cs": BOX });
  assert.deepEqual(problems, []);
  assert.deepEqual(symbols.map((it) => `${it.visibility} ${it.kind} ${it.qualifiedName} ${it.start}-${it.end}`), [
    "public class Box 4-17",
    "private constant Box.Width 10-10",
    "private constant Box.Depth 10-10",
    "public property Box.Items 11-11",
    "protected method Box.Open 13-13",
    "private function Box.Open.Hidden 13-13",
    "internal method Box.Lift 15-15",
    "internal struct Key 18-18",
    "public property Key.Id 18-18",
    "internal enum Side 19-19",
    "public constant Side.Top 19-19",
    "internal type Opened 20-20",
  ]);
  assert.equal(symbols[0].doc, "Holds things.");
});

Deno.test("C# attributes keep their arguments", async () => {
  const { definitions, calls } = (await codebaseOf({ "Box.cs": BOX })).codeOf("Box.cs");
  const [route] = definitions[0].decorators!;
  assert.ok(route.is === "call");
  assert.deepEqual(calls[route.index].args, [{ is: "text", value: "boxes" }]);
  assert.deepEqual(calls[route.index].named, [["Name", { is: "text", value: "all" }]]);
});

Deno.test("a C# file with a BOM and CRLF gives the same symbols", async () => {
  const saved = await codebaseOf({ "Box.cs": `\ufeff${BOX.replaceAll("\n", "\r\n")}` });
  assert.deepEqual(symbolLines(saved), symbolLines(await codebaseOf({ "Box.cs": BOX })));
});

Deno.test("a C# syntax error is listed, and what stands around it kept", async () => {
  const { symbols, problems } = await codebaseOf({ "A.cs": "class A {\n void F() { int = = ; }\n void G() {}\n}\n" });
  assert.deepEqual(symbols.map(({ name }) => name), ["A", "F", "G"]);
  assert.deepEqual(problems.map(({ line }) => line), [2]);
});
