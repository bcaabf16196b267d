import { checkGraph } from "../../../tests/support/graph_cases.ts";

const TYPES = `enum Mode { case on, off, level(Int) }
struct Lamp {
  var mode: Mode
  static func == (a: Self, b: Self) -> Bool { true }
  subscript(index: Int) -> Int { 1 }
  func turn(_ times: Int, to mode: Mode) {}
}
class Room { var size = 1
  init(size: Int) {} }`;

function check(behaviour: string, body: string, references: string[], unsettled: string[] = []) {
  const files = { "Types.swift": TYPES, "Use.swift": body };
  const inTypes = ["3 type Mode", "6 type Mode"];
  Deno.test(behaviour, () => checkGraph({ files, references: [...inTypes, ...references], unsettled, problems: [] }));
}

check(
  "Swift's .member takes its type from declarations, results, assignments, comparisons and parameters",
  `func f(lamp: Lamp) -> Mode {
  let all: [Mode] = [.on]
  lamp.mode = .off
  if lamp.mode == .on && lamp.mode != .off {}
  lamp.turn(1, to: .level(2))
  other(.on)
  return .off
}`,
  [
    "1 type Lamp",
    "1 type Mode",
    "2 type Mode",
    "2 value Mode.on",
    "3 value Mode.off",
    "3 write Lamp.mode",
    "4 read Lamp.mode",
    "4 value Mode.off",
    "4 value Mode.on",
    "5 call Lamp.turn",
    "5 call Mode.level",
    "7 value Mode.off",
  ],
  ["6 on: unknown receiver"],
);

check(
  "Swift's patterns name the cases of what they match",
  `func f(mode: Mode) {
  switch mode {
  case .on: break
  case let .level(on): print(on)
  }
  if case .off = mode {}
}`,
  ["1 type Mode", "3 value Mode.on", "4 value Mode.level", "6 value Mode.off"],
);

check(
  "A Swift label writes a field only where the initializer is that of the fields, and a key path reads one",
  "func f() {\n  Lamp(mode: .on)\n  Room(size: 1)\n  print(\\Room.size)\n}",
  ["2 call Lamp", "2 value Mode.on", "2 write Lamp.mode", "3 call Room", "4 read Room.size", "4 type Room"],
);

check(
  "Swift calls operators and subscripts, and its local functions are symbols",
  `func f(lamp: Lamp) {
  func inner() {}
  let twice = { inner() }
  if lamp != lamp { twice() }
  print(lamp[0])
}`,
  ["1 type Lamp", "3 call f.inner", "4 call Lamp.==", "4 call f.twice", "5 call Lamp.subscript"],
);

Deno.test("Swift 6 is read", () =>
  checkGraph({
    files: {
      "a.swift": `nonisolated struct Buffer<let count: Int>: ~Copyable, @MainActor Shown {
  var bytes: [4 of UInt8]
  consuming func close() async {
    do throws(Fault) { _ = consume bytes } catch {}
    if await unsafe pipe.isOpen { discard self }
  }
}
@Test func \`closes twice\`() {}`,
    },
    symbols: [
      "struct a.swift::Buffer 1-7",
      "field a.swift::Buffer.bytes 2-2",
      "method a.swift::Buffer.close 3-6",
      "function a.swift::closes twice 8-8",
    ],
    problems: [],
  }));

Deno.test("A module's extension of an imported type is seen in that module alone", () =>
  checkGraph({
    files: {
      "Package.swift":
        'let package = Package(targets: [.target(name: "Kit"), .target(name: "App", dependencies: ["Kit"])])',
      "Sources/Kit/Box.swift": "public struct Box: Error { public enum Lid {} }\nfunc own(box: Box) { box.lift() }",
      "Sources/App/More.swift": "import Kit\nextension Box { func lift() {} }\nextension Box.Lid { func turn() {} }",
      "Sources/App/Use.swift": "import Kit\nfunc f(box: Box, lid: Box.Lid) { box.lift(); lid.turn() }",
    },
    calls: [
      "Sources/App/Use.swift::f -> Sources/App/More.swift::Box.lift",
      "Sources/App/Use.swift::f -> Sources/App/More.swift::Box.Lid.turn",
    ],
  }));

check(
  "The first and last of a Swift list are its elements",
  "func f(rooms: [Room]) {\n  rooms.last?.size = 2\n}",
  ["1 type Room", "2 write Room.size"],
);

Deno.test("a loop's label is no value", () =>
  checkGraph({
    files: {
      "a.swift": `let rows = 1
func f() {
  rows: while true { break rows }
}
`,
    },
    references: [],
  }));
