import { checkGraph } from "../../../tests/support/graph_cases.ts";

const CASES = {
  "defines classes, functions, fields and variables": {
    files: {
      "a.py": `LIMIT = 1
LIMIT = 2
Handler = Callable[[int], None]

@decorated
class Box(Base):
    size: int = 0

    def __init__(self):
        self.lid = None
        self.size = 1
        def local(): pass

    @property
    def width(self): return 1
    # Belongs to nothing.

if fast:
    def run(): pass
else:
    def run(): pass
`,
    },
    symbols: [
      "constant a.py::LIMIT 1-1",
      "type a.py::Handler 3-3",
      "class a.py::Box 5-15",
      "field a.py::Box.size 7-7",
      "constructor a.py::Box.__init__ 9-12",
      "field a.py::Box.lid 10-10",
      "function a.py::Box.__init__.local 12-12",
      "property a.py::Box.width 14-15",
      "function a.py::run()#1 19-19",
      "function a.py::run()#2 21-21",
    ],
  },
  "takes the first sentence of a docstring or comment": {
    files: {
      "a.py": `def f():
    """Opens a :class:\`~pkg.Box\` with \`\`key\`\`. Then more.

    :param key: what opens it
    """
#: The most boxes.
LIMIT = 1
TIMEOUT = 2
"""Seconds to wait."""`,
    },
    docs: ["f: Opens a `pkg.Box` with `key`.", "LIMIT: The most boxes.", "TIMEOUT: Seconds to wait."],
  },
  "follows self, fields, annotations, results and the order of bases": {
    files: {
      "a.py": `class Lid:
    def lift(self): pass
    def __enter__(self) -> "Lid": pass
class Top:
    def shut(self): pass
class Left(Top): pass
class Right(Top):
    def shut(self): super().shut()
class Box(Left, Right):
    def __init__(self, lid: Optional[Lid]):
        self.lid = lid
    def all(self) -> dict[str, Lid]: pass
    def via_field(self): self.lid.lift()
    def inherited(self): self.shut()
    def looped(self, all: list[Lid]): [lid.lift() for lid in all]
    def entered(self):
        with self.lid as lid: lid.lift()
    def narrowed(self, thing):
        if isinstance(thing, Lid): thing.lift()
        thing.lift()
    @classmethod
    def make(cls): return cls()`,
    },
    calls: [
      "a.py::Right.shut -> a.py::Top.shut",
      "a.py::Box.via_field -> a.py::Lid.lift",
      "a.py::Box.inherited -> a.py::Right.shut",
      "a.py::Box.looped -> a.py::Lid.lift",
      "a.py::Box.entered -> a.py::Lid.lift",
      "a.py::Box.entered -> a.py::Lid.__enter__",
      "a.py::Box.narrowed -> a.py::Lid.lift",
      "a.py::Box.make -> a.py::Box",
    ],
    unresolved: ["lift()"],
  },
  "links nothing by a name alone": {
    files: {
      "one/a.py": `class Stack:
    def append(self, item): pass
def save(): pass
def shadowed(save, other):
    save()
    items = []
    items.append(1)
    other.append(1)`,
      "two/b.py": `save()`,
    },
    calls: [],
  },
  "records dependencies that FastAPI injects": {
    files: {
      "a.py": `def current_user(): pass
class User: pass
CurrentUser = Annotated[User, Depends(current_user)]
def read(user: CurrentUser): pass`,
    },
    uses: [
      "type a.py::CurrentUser -> a.py::User",
      "injection a.py::CurrentUser -> a.py::current_user",
      "type a.py::read -> a.py::CurrentUser",
    ],
  },
  "finds pytest's fixtures, and what they give": {
    files: {
      "app.py": `class App:\n    def run(self): pass`,
      "tests/conftest.py": `from app import App\n@pytest.fixture\ndef app():\n    yield App()`,
      "tests/test_a.py": `def test_run(app): app.run()
@pytest.mark.parametrize("app", [1])
def test_other(app): app.run()
def helper(app): app.run()`,
    },
    calls: ["tests/conftest.py::app -> app.py::App", "tests/test_a.py::test_run -> app.py::App.run"],
    uses: ["fixture tests/test_a.py::test_run -> tests/conftest.py::app"],
  },
};

for (const [name, graph] of Object.entries(CASES)) Deno.test(`Python ${name}`, () => checkGraph(graph));
