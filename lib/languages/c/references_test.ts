import { checkGraph } from "../../../tests/support/graph_cases.ts";

const HEADER = `#define LIMIT 3
enum mode { ON };
typedef struct { int x; int y; } point;
struct op { const char *name; int (*run)(void); point at; };
extern int count;
`;

const filesWith = (body: string) => ({ "a.h": HEADER, "use.c": `#include "a.h"\n${body}` });

function check(behaviour: string, body: string, references: string[], unsettled: string[] = []) {
  const files = filesWith(body);
  Deno.test(behaviour, () => checkGraph({ files, references: ["4 type point", ...references], unsettled }));
}

check(
  "C's names are linked in conditions, cases, sizes and directives, and writes are told from reads",
  `void f(struct op *it) {
#ifdef LIMIT
  if (it->at.x > LIMIT) count++;
#endif
  switch (count) { case ON: it->at.y += sizeof(point); }
  for (int count = 0; count < 2; count++) goto count;
}`,
  [
    "2 type op",
    "3 value LIMIT",
    "4 read op.at",
    "4 read point.x",
    "4 value LIMIT",
    "4 write count",
    "6 read op.at",
    "6 type point",
    "6 value count",
    "6 value mode.ON",
    "6 write point.y",
  ],
);

check(
  "C's designators write fields, however deep",
  `struct op ops[] = {
  { .at = { .x = 1 } },
  [ON] = { .at.y = 2 },
};`,
  [
    "2 type op",
    "3 write op.at",
    "3 write point.x",
    "4 value mode.ON",
    "4 write op.at",
    "4 write point.y",
  ],
);

check(
  "A word that a macro is given may be a field",
  `void f(point *p) {
  container_of(p, struct op, at);
  EACH_OF(p, name);
}`,
  ["2 type point", "3 read op.at", "3 type op"],
  ["4 name: unbound name"],
);

Deno.test("A function provides the value of the fields, variables and tables that it is stored in", () =>
  checkGraph({
    files: filesWith(`int a(void) {} int b(void) {} int c(void) {} int d(void) {} int e(void) {}
struct op ops[] = { { .run = a }, { "b", &b } };
int (*table[])(void) = { c }, (*hook)(void);
void set(struct op *it, int (*a)(void)) { it->run = count ? d : a; hook = (void *) e; hook = a; }
void use(int i) { ops[i].run(); table[i](); (*hook)(); }`),
    relations: [
      "use.c::a provides a.h::op.run",
      "use.c::b provides a.h::op.run",
      "use.c::d provides a.h::op.run",
      "use.c::e provides use.c::hook",
      "use.c::c provides use.c::table",
    ],
    calls: ["use.c::use -> a.h::op.run", "use.c::use -> use.c::table", "use.c::use -> use.c::hook"],
  }));

Deno.test("A function is called by the name that its macro gives it, and a test by none", () =>
  checkGraph({
    files: {
      "a.h": "#define COMMAND(id) int id(void)\n#define TEST_IMPL(id) int test_##id(void)\nint lift(void);",
      "a.c": `#include "a.h"
#define HOOK(id, n) static void on_##id(int n)
COMMAND(lift) {}
TEST_IMPL(poll) {}
HOOK(shut, code) {}
void f(void) { poll(); shut(); on_shut(1); }`,
      "b.c": '#include "a.h"\nvoid g(void) { lift(); }',
    },
    calls: ["a.c::f -> a.c::shut", "b.c::g -> a.c::lift"],
  }));

const VECTOR = `struct Row {
  bool operator==(const Row&); int operator[](int); Row& operator+=(int); int* begin(); int* end(); void fill();
};
typedef Row* Link;
`;

Deno.test("C++ calls the operators of a class, and not those of a pointer to it", () =>
  checkGraph({
    files: {
      "a.cc": `${VECTOR}void byValue(Row a, Row* p) { a == a; (*p)[0]; a += 1; for (int n : a) {} }
void byPointer(Row* p, Link link, std::vector<Row*> all, Row** out) { *out += 1; p == p; p[0].fill(); link += 1; all[0] == new Row; }`,
    },
    calls: [
      "a.cc::byValue -> a.cc::Row.operator==",
      "a.cc::byValue -> a.cc::Row.operator[]",
      "a.cc::byValue -> a.cc::Row.operator+=",
      "a.cc::byValue -> a.cc::Row.begin",
      "a.cc::byValue -> a.cc::Row.end",
      "a.cc::byPointer -> a.cc::Row.fill",
      "a.cc::byPointer -> a.cc::Row",
    ],
  }));

Deno.test("A named lambda is a symbol, and Qt's SLOT names a method", () =>
  checkGraph({
    files: {
      "a.cc": `${VECTOR}void f(Row* row) {
  auto twice = [](int n) { return 2 * n; };
  twice(1);
  connect(timer, SIGNAL(fired(int)), row, SLOT(fill()));
}`,
    },
    calls: ["a.cc::f -> a.cc::f.twice"],
    references: ["2 type Row", "2 type Row", "4 type Row", "5 type Row", "7 call f.twice", "8 callback Row.fill"],
  }));

Deno.test("The constants of a plain enum are members of its class, and those of an enum class are not", () =>
  checkGraph({
    files: {
      "a.cc": `struct Box { enum Lid { OPEN }; enum class Size { BIG }; };
struct Crate : Box { int f() { return OPEN + BIG; } };
int g() { return Box::OPEN; }`,
    },
    references: ["2 type Box", "2 value Box.Lid.OPEN", "3 type Box", "3 value Box.Lid.OPEN"],
  }));

Deno.test("The methods of a class that is out of sight find one another in their file", () =>
  checkGraph({
    files: { "a.cc": "void Box::open() { lift(); shut(); }\nvoid Box::lift() {}\nvoid Lid::shut() {}" },
    calls: ["a.cc::Box.open -> a.cc::Box.lift"],
  }));

Deno.test("a lambda's capture hides the variable that it is named after", () =>
  checkGraph({
    files: {
      "a.cc": `int total;
void f() {
  run([total = total] {
    return total;
  });
}
`,
    },
    references: ["3 value total"],
  }));
