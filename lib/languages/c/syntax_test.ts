import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { symbolLines } from "../../../tests/support/graph.ts";

function check(name: string, path: string, source: string, expected: string[]) {
  Deno.test(name, async () => {
    const { symbols, problems } = await codebaseOf({ [path]: source });
    assert.deepEqual(symbols.map(({ kind, qualifiedName }) => `${kind} ${qualifiedName}`), expected);
    assert.deepEqual(problems, []);
  });
}

check(
  "C defines types, their members and their other names",
  "a.c",
  `typedef struct { int x; union { int y; }; } point;
typedef struct node { struct node *next; } node_t, *link;
enum colour { RED };
typedef void (*callback)(int);
int *first(void), count;`,
  [
    "struct point",
    "field point.x",
    "field point.y",
    "type node_t",
    "type link",
    "struct node",
    "field node.next",
    "enum colour",
    "constant colour.RED",
    "type callback",
    "function first",
    "variable count",
  ],
);

check(
  "macros are definitions, but an include guard is not",
  "a.h",
  "#ifndef A_H\n#define A_H\n#define MAX 3 /* most */\n#define TWICE(x) \\\n  /* sum */ x + x\n#endif\n",
  ["constant MAX", "function TWICE"],
);

check(
  "each branch of a conditional defines, but not a dead one",
  "a.c",
  "#ifdef W\nvoid w(void) {}\n#else\nvoid u(void) {}\n#endif\n#if 0\nvoid dead(void) { it's\n#define DEAD\n#endif\n",
  ["function w", "function u"],
);

check(
  "branches that share a body are read as the first",
  "a.c",
  "#if A\nint f(int a) {\n#else\nint f(long a) {\n#endif\n  return 0;\n}\nint g(void) {}\n",
  ["function f", "function g"],
);

check(
  "what looks like a directive in a comment or a string is none",
  "a.cc",
  '/*\n#define A 1\n*/\nauto s = R"(\n#define B 2\n)";\n',
  ["variable s"],
);

check(
  "macros that decorate C are passed over",
  "a.c",
  `BOX_API int a(void) NOEXCEPT;
static DWORD WINAPI b(void* arg) { item = container_of(arg, struct item, link); }
FILE* c(const char* path);
PUBLIC(char *) d(void);
DECLARE(thing)
static double __e(double x) { return x; }
struct s {
  COMMON_FIELDS
  int f;
  MORE_FIELDS
};`,
  ["function a", "function b", "function c", "function d", "function __e", "struct s", "field s.f"],
);

check(
  "macros that decorate C++ are passed over, in a .h file too",
  "a.h",
  `BOX_BEGIN_NAMESPACE
class BOX_EXPORT DB final : public Base {
  Q_OBJECT
 public:
  DB();
  ~DB() UNLOCKS(mu);
  BOX_API std::vector<int> all() const REQUIRES(mu);
  bool operator==(const DB& other) const;
  int count GUARDED_BY(mu) = 0;
};
BOX_END_NAMESPACE`,
  ["class DB", "constructor DB.DB", "method DB.~DB", "method DB.all", "method DB.operator==", "field DB.count"],
);

Deno.test("a C++ definition has its range, signature, visibility and first sentence", async () => {
  const { symbols } = await codebaseOf({
    "a.cc":
      "/// Doubles it. Fast.\ntemplate <class T>\nstatic T twice(T x) {\n  return x;\n}\nclass A { int a; protected: int b; };\n",
  });
  const [{ start, end, signature, doc }] = symbols;
  assert.deepEqual([start, end, signature, doc], [2, 5, "template <class T> static T twice(T x)", "Doubles it."]);
  assert.deepEqual(symbols.map(({ visibility }) => visibility), ["private", "public", "private", "protected"]);
});

Deno.test("a syntax error in C costs only what it touches", async () => {
  const codebase = await codebaseOf({ "a.c": "void a(void) {}\nvoid b(void) { x = = ; }\nvoid c(void) {}\n" });
  assert.deepEqual(codebase.symbols.map(({ name }) => name), ["a", "b", "c"]);
  assert.deepEqual(codebase.problems.map(({ line }) => line), [2]);
});

Deno.test("C with a BOM and CRLF reads as without", async () => {
  const source = "#define A(x) \\\n  x\n/* é\n */\nAPI int f(void) {\n}\n";
  const codebase = await codebaseOf({ "a.c": `\uFEFF${source.replaceAll("\n", "\r\n")}` });
  assert.deepEqual(symbolLines(codebase), ["function a.c::A 1-2", "function a.c::f 5-6"]);
});

check(
  "a long comment does not keep macros from being passed over",
  "a.h",
  `/*${
    " licence\n".repeat(500)
  } */\nnamespace n {\nclass API_ A {};\ntemplate <class T, ENABLE_IF(T::ok && 1 < 2)> void f();\n}`,
  ["class A", "function f"],
);

check("an operator is named as it is written, so that its cite holds", "a.cc", "bool operator == (A a, A b);", [
  "function operator ==",
]);

Deno.test("an enum with a base type and no name is no symbol", async () => {
  const { symbols } = await codebaseOf({ "a.cpp": "class A {\n  enum : unsigned { MASK = 1 };\n};\n" });
  assert.deepEqual(symbols.map(({ qualifiedName }) => qualifiedName), ["A", "A.MASK"]);
});

check(
  "Qt's sections, properties and statements are read",
  "a.h",
  `class Dial : public QWidget {
  Q_OBJECT
  Q_PROPERTY(int turn READ turn NOTIFY turned)
  friend Panel;
public:
  Q_INVOKABLE int turn(const QString &unit = {}) const;
public slots:
  void reset() {
    foreach (QMap<int, int> mark, marks) emit turned(0);
    forever { Q_EMIT other->turned(1); }
  }
signals:
  void turned(int by);
private Q_SLOTS:
  void paint();
  Q_DISABLE_COPY(Dial)
};`,
  ["class Dial", "method Dial.turn", "method Dial.reset", "method Dial.turned", "method Dial.paint"],
);

check(
  "macros may take types, operators and initialisers, and stand before blocks",
  "a.c",
  `DEVICE(lamp, .pins = { 1, 2 }, );
static DEFINE_LOCK(guard);
void a(void) {
  WITH(struct lamp *, it, .size = { .x = 1 }, .on = 1,);
  COMPARE(va_arg(list, const char *), ==, NEW(int));
  TRY {
    b();
  } CATCH(error) {
    b();
  }
}
void b(void) {}`,
  ["function a", "function b"],
);

check(
  "a macro may write or wrap the head of a function",
  "a.cc",
  `static METHOD_OF(Box, open) {}
SYSTEM_CALL2(close, const char *, path, int, flags) {}
TEST_CASE("shuts twice", "[box]") {}
EXPORTED(int shake(int times)) {}
class Fake { MOCK_METHOD(int, size, (int unit), (const, override)); };`,
  ["function open", "function close", "function shuts twice", "function shake", "class Fake", "method Fake.size"],
);

check(
  "C23 and GNU C are read",
  "a.c",
  `enum level : unsigned char { LOW [[deprecated]], HIGH };
_Thread_local _Atomic(int) count;
_BitInt(12) wide = 3wb;
int f(int n) { typeof(n) m = n; auto k = 1; switch (n) { case 1 ... 3: goto *next; } return m; }`,
  ["enum level", "constant level.LOW", "constant level.HIGH", "variable count", "variable wide", "function f"],
);

check(
  "C++23 is read",
  "a.cc",
  `export module shop;
export namespace shop {
struct Box { void open(this Box& self); Box(int) = delete("use open"); };
constinit auto size = 1uz;
int f() { if consteval { return (box->*member)(); } return 0; }
}`,
  ["struct Box", "method Box.open", "constructor Box.Box", "variable size", "function f"],
);

Deno.test("a brace that is left open costs none of the tests after it", async () => {
  const source = "TEST(Box, Opens) {\n  if (a) {\n    b();\n}\n\nTEST(Box, Shuts) {\n  b();\n}\n";
  const { symbols } = await codebaseOf({ "a.cc": source });
  assert.deepEqual(symbols.map(({ name }) => name), ["Opens", "Shuts"]);
});
