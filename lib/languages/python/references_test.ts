import { checkGraph } from "../../../tests/support/graph_cases.ts";

const SHOP = `from dataclasses import dataclass
LIMIT = 3
count = 0
class Color:
    RED = 1
@dataclass
class Item:
    name: str
    size: int
    @property
    def price(self): return 1
    @price.setter
    def price(self, value): pass
`;

/** The body's lines count from 2. */
function check(behaviour: string, body: string, references: string[], shop = SHOP) {
  const files = { "shop.py": shop, "use.py": `from shop import *\n${body}` };
  const own = shop === SHOP ? ["12 value Item.price"] : [];
  Deno.test(behaviour, () => checkGraph({ files, references: [...own, ...references], problems: [] }));
}

check(
  "Python's names are linked in conditions, operands, f-strings and comprehensions",
  `def f(item: Item, sizes):
    if not item.size > LIMIT: pass
    assert -item.price, f"{item.name:{LIMIT}}"
    return [s for s in sizes if s is Color.RED]`,
  [
    ...["2 type Item", "3 read Item.size", "3 value LIMIT", "4 read Item.name", "4 value Item.price", "4 value LIMIT"],
    ...["5 read Color.RED", "5 type Color"],
  ],
);

check(
  "Python's writes are told from reads",
  `import shop
def f(item: Item):
    item.name, local = "", item.size
    del item.name
    for item.size in []: pass
    shop.count += 1
    setattr(item, "size", getattr(item, "name"))
total = 0
def g():
    global total
    total = 1
total = 2`,
  [
    ...["3 type Item", "4 read Item.size", "4 write Item.name", "5 write Item.name", "6 write Item.size"],
    ...["7 write count", "8 read Item.name", "8 write Item.size", "12 write total", "13 write total"],
  ],
);

Deno.test("assigning a Python property is a use of its setter", () =>
  checkGraph({
    files: { "shop.py": `${SHOP}def f(item: Item):\n    item.price = item.price\n` },
    uses: [
      "value shop.py::Item.price(self, value) -> shop.py::Item.price(self)",
      "type shop.py::f -> shop.py::Item",
      "value shop.py::f -> shop.py::Item.price(self)",
      "write shop.py::f -> shop.py::Item.price(self, value)",
    ],
  }));

check(
  "a keyword argument writes the field of what it constructs, and declarations refer to nothing",
  `def f(count, *LIMIT, size=0): return Item(name=count)
class Other:
    count = 1
f(count=2)`,
  ["2 call Item", "2 write Item.name", "5 call f"],
);

check(
  "match patterns refer to classes, attributes and constants, and capture all other names",
  `def f(subject):
    match subject:
        case Item(size=count, name="a") as item: return item.price, count
        case [Color.RED, *LIMIT]: return LIMIT`,
  ["4 read Item.name", "4 read Item.size", "4 type Item", "4 value Item.price", "5 read Color.RED", "5 type Color"],
);

check(
  "the body of a class sees its earlier members, and its methods do not",
  `class Crate:
    LIMIT = max(LIMIT, 1)
    DOUBLE = LIMIT * 2
    class Lid: pass
    lid: Lid
    def fill(self, most=LIMIT): return LIMIT
    load = fill`,
  [
    "3 value LIMIT",
    "4 read Crate.LIMIT",
    "6 type Crate.Lid",
    "7 read Crate.LIMIT",
    "7 value LIMIT",
    "8 callback Crate.fill",
  ],
);

check("every name in a quoted type is a use", `def f(a: "dict[Color, list[Item]]"): pass`, [
  "2 type Color",
  "2 type Item",
]);

const SPECIAL = "enter exit aenter iter getitem setitem delitem contains add rmul neg lt bool len str repr call get"
  .split(" ").map((name) => `    def __${name}__(self, *others): pass\n`).join("");

const STATEMENTS = {
  "with box: pass": ["enter", "exit"],
  "async with box as b: pass": ["aenter"],
  "for a in box: pass": ["iter"],
  "print(*box)": ["iter"],
  "sorted(box)": ["iter"],
  "box[0]": ["getitem"],
  "a, box[0] = 1, 2": ["setitem"],
  "box[0] += 1": ["getitem", "setitem"],
  "del box[0]": ["delitem"],
  "1 not in box": ["contains"],
  "box + 1": ["add"],
  "1 + box": [],
  "2 * box": ["rmul"],
  "-box": ["neg"],
  "0 <= box < 1": ["lt"],
  "if box: pass": ["bool"],
  "box is None": [],
  "len(box)": ["len"],
  'f"{box} {box!r}"': ["repr", "str"],
  't"{box}"': [],
  "box()": ["call"],
};

for (const [statement, methods] of Object.entries(STATEMENTS)) {
  check(
    `Python calls ${methods.join(" and ") || "no special method"} for ${statement}`,
    `async def f(box: Box):\n    ${statement}`,
    ["2 type Box", ...methods.map((name) => `3 call Box.__${name}__`)],
    `class Box:\n${SPECIAL}`,
  );
}

check(
  "the attribute that holds a descriptor calls it",
  "class Shelf:\n    box = Box()",
  ["3 call Box", "3 call Box.__get__"],
  `class Box:\n${SPECIAL}`,
);

Deno.test("a Python function inside another is a symbol, but a method of a class there is not", () =>
  checkGraph({
    files: {
      "a.py": `def helper(): pass
def outer():
    def step(): helper()
    step()
    def step(): pass
    class Local:
        def method(self): helper()
    return step
def other():
    outer()()
    step()
`,
    },
    calls: [
      "a.py::outer.step()#1 -> a.py::helper",
      "a.py::outer -> a.py::outer.step()#1",
      "a.py::outer -> a.py::helper",
      "a.py::other -> a.py::outer",
      "a.py::other -> a.py::outer.step()#2",
    ],
  }));

Deno.test("the syntax of Python 3.12 to 3.14 costs no definition", () =>
  checkGraph({
    files: {
      "a.py": `type Pair[T = dict[str, int]] = tuple[T, T]
class Box[T: (int, str) = "a]", *Ts = *tuple[int], **P = [int]](Base):
    def open[
        K = str,  # The key, = anything.
    ](self, key: K = None):
        try: return f"{self.names["a"]}", t"{key!r}"
        except KeyError, TypeError: pass
HELP = """
def first[a = 1
"""
def last(): pass
`,
    },
    symbols: [
      "type a.py::Pair 1-1",
      "class a.py::Box 2-7",
      "method a.py::Box.open 3-7",
      "constant a.py::HELP 8-10",
      "function a.py::last 11-11",
    ],
    problems: [],
  }));

Deno.test("type parameters hide their namesakes, and a comprehension's variable does not hide what it runs over", () =>
  checkGraph({
    files: {
      "a.py": `class Item: pass
sizes = []
def first[Item](it: Item) -> Item: pass
type Many[Item] = list[Item]
class Box[Item](list[Item]): pass
print([sizes for sizes in sizes])
`,
    },
    references: ["6 value sizes"],
  }));
