import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { callLines, importLines, relationLines, useLines } from "../../../tests/support/graph.ts";
import type { Codebase } from "../../analyses/codebase.ts";

function check(
  name: string,
  linesOf: (codebase: Codebase) => string[],
  files: Record<string, string>,
  expected: string[],
) {
  Deno.test(name, async () => assert.deepEqual(linesOf(await codebaseOf(files)), expected));
}

check("#include looks beside the file, then in evident roots, and leaves a tie unresolved", importLines, {
  "src/a.c": '#include "near.h"\n#include <box/box.h>\n#include "far.h"\n#include "twin.h"\n#include <time.h>\n',
  "src/near.h": "",
  "src/time.h": "",
  "near.h": "",
  "include/box/box.h": "",
  "lib/far.h": "",
  "x/twin.h": "",
  "y/twin.h": "",
}, ["src/a.c -> src/near.h", "src/a.c -> include/box/box.h", "src/a.c -> lib/far.h"]);

check(
  "#include names outside libraries by their first segment",
  ({ externalImports }) => externalImports.map(({ name, isStandard }) => `${name} ${isStandard}`),
  { "a.cc": '#include <vector>\n#include <sys/stat.h>\n#include <zlib.h>\n#include "gtest/gtest.h"\n' },
  ["vector true", "sys true", "zlib false", "gtest false"],
);

check("a C call goes through an included prototype to its definition", callLines, {
  "all.h": '#include "box.h"\n#include "all.h"\n',
  "box.h": "int open_box(void);\n",
  "box.c": '#include "box.h"\nint open_box(void) { return 1; }\n',
  "app.c": '#include "all.h"\nvoid run(void) { open_box(); }\n',
  "stranger.c": "void run(void) { open_box(); }\n",
}, ["app.c::run -> box.c::open_box"]);

check("a static function stays in its file, and takes the place of its prototype", callLines, {
  "a.c": "static void log_it(void);\nvoid a(void) { log_it(); }\nstatic void log_it(void) {}\n",
  "b.c": "void log_it(void);\nvoid b(void) { log_it(); }\n",
}, ["a.c::a -> a.c::log_it", "b.c::b -> b.c::log_it"]);

check("two programs get no edge between them", callLines, {
  "a.c": "void usage(void) {}\nint main(void) { usage(); }\n",
  "b.c": "void usage(void) {}\nint main(void) { usage(); }\n",
  "c.c": "void usage(void);\nint main(void) { usage(); }\n",
}, ["a.c::main -> a.c::usage", "b.c::main -> b.c::usage", "c.c::main -> c.c::usage"]);

check("of definitions for several platforms a call takes that of its own, or stops at the prototype", callLines, {
  "os.h": "void wake(void);\n",
  "unix/os.c": '#include "os.h"\nvoid wake(void) {}\n',
  "win/os.c": '#include "os.h"\nvoid wake(void) {}\n',
  "win/net.c": '#include "os.h"\nvoid f(void) { wake(); }\n',
  "app.c": '#include "os.h"\nvoid f(void) { wake(); }\n',
}, ["app.c::f -> os.h::wake", "win/net.c::f -> win/os.c::wake"]);

check("a parameter hides a function, and a field is reached through a typedef", callLines, {
  "a.c": `typedef struct ops ops_t;
struct ops { void (*stop)(void); };
void stop(void) {}
void f(void (*stop)(void), ops_t *all) { stop(); all[0].stop(); }`,
}, ["a.c::f -> a.c::ops.stop"]);

check("a macro is called, and calls what is not its parameter", callLines, {
  "a.c":
    "void fail(void);\nvoid test(void);\n#define CHECK(test) \\\n  if (!test()) fail()\nvoid f(void) { CHECK(1); }\n",
}, ["a.c::CHECK -> a.c::fail", "a.c::f -> a.c::CHECK"]);

check("a function in a table is used", useLines, {
  "a.c": "static void on_read(void) {}\nstruct ops table = { .read = on_read };\n",
}, ["callback a.c::table -> a.c::on_read"]);

check("namespaces are reopened across files, and entered by using", callLines, {
  "n.h": "namespace a { void f(); }\nnamespace b::c { int g(); }\n",
  "n.cc": '#include "n.h"\nnamespace a { void f() {} }\nint b::c::g() { return 0; }\nnamespace z { void f() {} }\n',
  "u.cc": `#include "n.h"
namespace a { void inside() { f(); } }
void outside() { f(); }
namespace d = b::c;
void aliased() { d::g(); }
namespace e { using a::f; void named() { f(); } }
namespace h { using namespace b::c; void whole() { g(); } }`,
}, [
  "u.cc::inside -> n.cc::f()#1",
  "u.cc::aliased -> n.cc::c.g",
  "u.cc::named -> n.cc::f()#1",
  "u.cc::whole -> n.cc::c.g",
]);

const BOX = {
  "box.h": `class Lid;
class Box { public: Box(int size); void open(); void reset(); int size(); Lid* lid(); void put(int n, int m = 0); void put(Lid* lid); };`,
  "lid.h": "class Lid { public: void lift() {} };",
  "box.cc": `#include "box.h"
Box::Box(int size) {}
void Box::open() {}
void Box::put(int n, int m) {}
void Box::put(Lid* lid) {}`,
};

function checkBody(name: string, body: string, expected: string[]) {
  const app = `#include "box.h"\n#include "lid.h"\nvoid f(int n) {\n${body}\n}`;
  check(name, ({ calls }) => calls.map(({ to }) => to.id), { ...BOX, "app.cc": app }, expected);
}

checkBody("a method call goes to its out-of-line definition", "Box box(n);\nbox.open();", [
  "box.h::Box",
  "box.cc::Box.open",
]);
checkBody(
  "auto takes the type of new and of results, declared ahead or not",
  "auto* b = new Box(1);\nb->lid()\n->lift();",
  ["box.h::Box", "box.h::Box.lid", "lid.h::Lid.lift"],
);
checkBody(
  "a smart pointer leads to its target only by its arrow",
  "auto b = std::make_unique<Box>(1);\nb->open();\nb.reset();\nb.get()->size();",
  ["box.h::Box", "box.cc::Box.open", "box.h::Box.size"],
);
checkBody(
  "a container has not the methods of its elements",
  "std::vector<Box>* all;\nall->size();\nfor (auto& b : *all) b.open();",
  ["box.cc::Box.open"],
);
checkBody(
  "arguments choose among overloads, with the defaults of the declaration",
  "Box b; Lid l;\nb.put(1);\nb.put(&l);",
  ["box.cc::Box.put(int n, int m)", "box.cc::Box.put(Lid* lid)"],
);
checkBody("a local class hides another", "struct Box { void open() {} };\nBox b;\nb.open();", ["app.cc::f.Box.open"]);

check("a template's argument types its members, and its parameter names no class", callLines, {
  "a.cc": `struct T { void go() {} };
struct Car { void go() {} };
template <class T> struct Holder { T held; void run() { held.go(); } };
void f(Holder<Car> h) { h.held.go(); }`,
}, ["a.cc::f -> a.cc::Car.go"]);

check("a test's body sees its fixture, and is not found by its name", callLines, {
  "a_test.cc": "class Suite { public: void Open() {} };\nTEST_F(Suite, Close) { Open(); Close(); }\n",
}, ["a_test.cc::Suite.Close -> a_test.cc::Suite.Open"]);

check("a class extends its bases and overrides their methods", relationLines, {
  "a.h": "class A { virtual void f() = 0; };\nclass B : public A { void f() override; };\n",
  "a.cc": '#include "a.h"\nvoid B::f() {}\n',
}, ["a.cc::B.f overrides a.h::A.f", "a.cc::B.f provides a.h::B.f", "a.h::B extends a.h::A"]);

Deno.test("the headers under include/ are the public API, and main is a command", async () => {
  const { symbols, entryPoints, isPublic } = await codebaseOf({
    "include/box.h": "class Box { void hide(); public: void open(); };\n",
    "src/box.cc": '#include "box.h"\nvoid Box::open() {}\nvoid Box::hide() {}\nvoid helper() {}\n',
    "src/tool.cc": "int main() {}\n",
  });
  assert.deepEqual(entryPoints.map(({ kind, name }) => `${kind} ${name}`), ["command tool", "library box.h"]);
  assert.deepEqual(symbols.filter(isPublic).map(({ id }) => id), [
    "include/box.h::Box",
    "include/box.h::Box.open",
    "src/box.cc::Box.open",
  ]);
});

check("a macro that respells a function is not called, nor is the type of a cast", callLines, {
  "a.cc":
    "#ifdef _MSC_VER\n#define snprintf _snprintf\n#endif\ntypedef int id;\nvoid f(int n) { snprintf((id)(n)); }\n",
}, []);

check("only a va_list is passed as one", ({ calls }) => calls.map(({ to }) => to.id), {
  "a.cc": `void warn(const char* s, va_list ap) {}
void warn(const char* s, ...) { va_list ap; warn(s, ap); }
void f() { warn("%s", why()); }`,
}, ["a.cc::warn(const char* s, va_list ap)", "a.cc::warn(const char* s, ...)"]);

check(
  "a call to one of several conditional definitions is uncertain",
  ({ calls }) => calls.map((it) => it.confidence),
  {
    "a.c": "#if A\nstatic void g(void) {}\n#else\nstatic void g(void) {}\n#endif\nvoid f(void) { g(); }\n",
  },
  ["medium"],
);

checkBody(
  "an iterator leads to an element",
  "std::vector<Box*>::iterator i;\n(*i)->open();\nstd::map<int, Lid>::const_iterator j;\nj->second.lift();",
  ["box.cc::Box.open", "lid.h::Lid.lift"],
);
