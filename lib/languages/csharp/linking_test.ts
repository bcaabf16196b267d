import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { callLines } from "../../../tests/support/graph.ts";
import { testTargets } from "../../../tests/support/graph_cases.ts";

const BOX = "namespace A; public class Box { public void Open() {} public static Box Of() => null; }";

/** More of the namespace of `Box`. */
const beside = (source: string) => ({ "Box.cs": BOX, "Use.cs": `namespace A;\n${source}` });

const project = (reference = "") => `<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>${reference}</ItemGroup></Project>`;

testTargets("C# sees outer namespaces, aliases and static usings, and nothing else", {
  "Box.cs": BOX,
  "a.cs": "namespace A { namespace B { class Inner { void F() => Box.Of(); } } }",
  "b.cs": "using Crate = A.Box; namespace C; class Aliased { void F(Crate crate) => crate.Open(); }",
  "c.cs": "using static A.Box; namespace C; class Static { void F() => Of(); }",
  "d.cs": "namespace C; class Blind { void F(Box box) => box.Open(); }",
}, ["Box.Of", "Box.Open", "Box.Of"]);

testTargets("the parts of a partial class share their members", {
  "a.cs": "namespace A; partial class Box { void F() => G(); }",
  "b.cs": "namespace A; partial class Box { void G() {} }",
  "c.cs": "namespace A.B; partial class Box { void H() => G(); }",
}, ["Box.G"]);

testTargets("an extension method needs its namespace, and yields to the type's own method", {
  "Box.cs": BOX,
  "More.cs": `namespace X; public static class More {
    public static void Open(this A.Box box) {} public static void Seal(this A.Box box, Action<A.Box> done) {} }`,
  "a.cs":
    "using X; namespace A; class Sees { void F(Box b, string s) { b.Open();\n b.Seal(it =>\n it.Open());\n s.Seal(null); } }",
  "b.cs": "namespace A; class Blind { void F(Box b) { b.Seal(null); } }",
}, ["Box.Open", "More.Seal", "Box.Open"]);

testTargets(
  "C# follows properties, primary constructors, await, patterns and type arguments",
  beside(`class Use(Box given) {
    Box Box { get; } Task<Box> Later() => null; T Get<T>() => default;
    async void F(object o) {
      Box?.Open();
      given.Open();
      (await Later())
        .Open();
      if (o is Box box) box.Open();
      Get<Box>()
        .Open();
      Box made = new();
    } }`),
  ["Box.Open", "Box.Open", "Use.Later", "Box.Open", "Box.Open", "Use.Get", "Box.Open", "Box"],
);

testTargets(
  "C# chooses overloads by type, by name and by what is left to defaults",
  beside(`class Use {
    void Log(string s) {} void Log(string s, int n = 0) {} void Log<T>(Box b, T t) {} void Log(Box b, params int[] r) {}
    void F<T>(Box box, T t) {
      Log("a");
      Log(n: 1, s: "a");
      Log(box, t);
      Log(box, 1, 2);
    } }`),
  ["Use.Log(string s)", "Use.Log(string s, int n = 0)", "Use.Log(Box b, T t)", "Use.Log(Box b, params int[] r)"],
);

testTargets(
  "types of one name differ by their number of type arguments",
  beside(
    "class Box<T> { public void Fill() {} } class Use { void F(Box a, Box<int> b) { a.Fill(); b.Open(); b.Fill(); } }",
  ),
  ["Box.Fill"],
);

Deno.test("a global using holds in its project, which sees only the projects that it refers to", async () => {
  const codebase = await codebaseOf({
    "App/App.csproj": project('<ProjectReference Include="..\\Core\\Core.csproj" />'),
    "App/Program.cs": "var box = Box.Of();\n",
    "App/Usings.cs": "global using A;\n",
    "Core/Box.cs": BOX,
    "Core/Core.csproj": project(),
    "Other/Other.csproj": project(),
    "Other/Use.cs": "using A; class Use { void F() => Box.Of(); }",
  });
  assert.deepEqual(callLines(codebase), ["App/Program.cs -> Core/Box.cs::Box.Of"]);
  assert.deepEqual(codebase.entryPoints.map(({ kind, path }) => `${kind} ${path}`), [
    "command App/Program.cs",
    "library Core/Box.cs",
  ]);
});

testTargets("a project file's Using items hold in all its files", {
  "App.csproj": project('<Using Include="A" />'),
  "Box.cs": BOX,
  "Use.cs": "namespace C; class Use { void F() => Box.Of(); }",
}, ["Box.Of"]);

testTargets("a nested C# class calls the outer one's method only where it cannot inherit one of that name", {
  "Box.cs": `class Box {
    static void Add(int n) {} static void Shut() {} public override string ToString() => "";
    class Items : Outside { void F() { Add(1); } }
    class Lid : IDisposable { void F() { ToString(); Shut(); } }
  }`,
}, ["Box.Shut"]);
