import {
  callLines,
  declarationLines,
  entryLines,
  externalLines,
  importLines,
  relationLines,
} from "../../../tests/support/graph.ts";
import { checkView, testHardInputs } from "../../../tests/support/graph_cases.ts";

const BOX = `/// Holds things. Any things.
@MainActor
public final class Box<T>: Base {
  public private(set) var lid: Lid? = nil
  @Option() var size: Int { 1 }
  #if DEBUG
  init(line: UInt = #line) throws(Jam) { print(#"\\"#) }
  #endif
}
public extension Box {
  func open(with key: Key) -> Lid { lid! }
  fileprivate static let limit = 3
}`;

Deno.test("Swift definitions have a signature, visibility and summary", () =>
  checkView({ "Box.swift": BOX }, declarationLines, [
    "public public final class Box<T>: Base // Holds things.",
    "public public private(set) var lid: Lid? = nil",
    "internal var size: Int",
    "internal init(line: UInt = #line) throws(Jam)",
    "public func open(with key: Key) -> Lid",
    "private fileprivate static let limit = 3",
  ]));

const PACKAGE = {
  "Package.swift": `let package = Package(name: "Shop", targets: [.target(name: "Shop", path: "Code"),
  .executableTarget(name: "till", dependencies: [.target(name: "Shop")])])`,
  "Code/Parts/Box.swift": "public struct Box {}\nstruct Hidden {}",
  "Sources/till/Till.swift": "import Foundation\nimport Shop\nimport NIO\n@main struct Till { let box: Box }",
};

Deno.test("Swift files depend on the files whose names they use", () =>
  checkView(PACKAGE, importLines, ["Sources/till/Till.swift -> Code/Parts/Box.swift"]));

Deno.test("Swift tells packages from the system's modules", () =>
  checkView(PACKAGE, externalLines, ["Foundation (standard)", "NIO"]));

Deno.test("Swift packages are entered by their targets and @main", () =>
  checkView(PACKAGE, entryLines, ["command till", "library Shop Box"]));

Deno.test("Swift types conform where they are declared or extended", () =>
  checkView({ "a.swift": "protocol P {}\nclass A {}\nclass B: A {}\nextension B: P {}" }, relationLines, [
    "a.swift::B extends a.swift::A",
    "a.swift::B implements a.swift::P",
  ]));

const LID = "struct Lid { func lift() {} }\n";

const CALLS: [string, Record<string, string>, string[]][] = [
  ["reach extensions in other files, of types and of their protocols", {
    "a.swift": "struct A {\n func f() { g() }\n}\nprotocol P {}",
    "b.swift": "extension A: P {\n func g() { h() }\n}\nextension P { func h() {} }",
  }, ["a.swift::A.f -> b.swift::A.g", "b.swift::A.g -> b.swift::P.h"]],
  ["go by their labels, up to a base or to nothing", {
    "a.swift": `class A { func x(to: Int) {} }
class B: A {\n func x(from: Int, then: () -> Void) {}\n func f() { x(to: 1) }\n func g() { x(from: 1) {} }\n func h() { x(by: 1) }\n}`,
  }, ["a.swift::B.f -> a.swift::A.x", "a.swift::B.g -> a.swift::B.x"]],
  ["follow optionals, loops, closures and operands", {
    "a.swift": `${LID}func f(a: Lid?) { guard let b = a else { return }; b.lift() }
func g(a: [Lid]) { for b in a { b.lift() } }\nfunc h(a: [Lid]) { a.map { $0.lift() } }\nfunc i(a: Lid) { _ = 1 + a.lift() }`,
  }, ["f", "g", "h", "i"].map((from) => `a.swift::${from} -> a.swift::Lid.lift`)],
  ["are left open among overloads that only their results tell apart", {
    "a.swift": 'func x(_ a: Int) -> Int { 1 }\nfunc x(_ a: Int) -> String { "" }\nfunc f() -> String { x(1) }',
  }, []],
  ["construct a type, or delegate to an initializer", {
    "a.swift": "class A { init(x: Int) {} }\nclass B: A { init() { super.init(x: 1) } }\nfunc f() { B() }",
  }, ["a.swift::B.init -> a.swift::A.init", "a.swift::f -> a.swift::B"]],
  ["are not made on a name that a pattern has shadowed", {
    "a.swift": `${LID}func f(a: Lid, e: E) { switch e { case .some(let a): a.lift() } }`,
  }, []],
  ["do not construct an outside type that is only extended", {
    "a.swift": "extension String { func x() {} }\nfunc f(s: String) { String(1) }\nfunc g(s: String) { s.x() }",
  }, ["a.swift::g -> a.swift::String.x"]],
  ["see neither private names, nor internal ones of another module unless it is under test", {
    "Sources/A/a.swift": "func inner() {}\nprivate func own() {}",
    "Sources/A/b.swift": "func f() { own() }",
    "Sources/B/c.swift": "import A\nfunc g() { inner() }",
    "Tests/ATests/d.swift": "@testable import A\nfunc h() { inner() }",
  }, ["Tests/ATests/d.swift::h -> Sources/A/a.swift::inner"]],
];

for (const [behaviour, files, expected] of CALLS) {
  Deno.test(`Swift calls ${behaviour}`, () => checkView(files, callLines, expected));
}

const MAPPABLE = `struct Box {
  var spare: Box?
  var twin: Box
  init() {}
  init?(size: Int) {}
  func map(_ f: (Int) -> Int) {}
  func check() {}
  func lift() {}
}
enum Kind: Int { case a; func map(_ f: (Int) -> Int) {} }
typealias Maybe = Box?
extension Optional { func check() {} }
func make() throws -> Box { fatalError() }`;

/** Statements, and the methods that they call. */
const OPTIONALS: Record<string, string[]> = {
  "a.map { $0 }": [],
  "b.spare.map { $0 }": [],
  "a?.spare.map { $0 }": [],
  "(a?.twin).map { $0 }": [],
  "let c = a?.twin; c.map { $0 }": [],
  "let c: Optional<Box> = b; c.map { $0 }": [],
  "let c: Maybe = b; c.map { $0 }": [],
  "(try? make()).map { $0 }": [],
  "(any as? Box).map { $0 }": [],
  "(a ?? a).map { $0 }": [],
  'table["a"].map { $0 }': [],
  "list.popLast().map { $0 }": [],
  "Box(size: 1).map { $0 }": [],
  "Kind(rawValue: 1).map { $0 }": [],
  "a.map { $0.lift() }": ["Box.lift"],
  "a.check()": ["Optional.check"],
  "a?.check()": ["Box.check"],
  "a?.map { $0 }": ["Box.map"],
  "a!.map { $0 }": ["Box.map"],
  "a?.twin.map { $0 }": ["Box.map"],
  "(a ?? b).map { $0 }": ["Box.map"],
  "if let c = a { c.map { $0 } }": ["Box.map"],
  "guard let a else { return }; a.map { $0 }": ["Box.map"],
  "for case let c? in [a] { c.map { $0 } }": ["Box.map"],
  "let c: Maybe = b; c?.map { $0 }": ["Box.map"],
  "let c: Box! = b; c.lift()": ["Box.lift"],
  "Box().map { $0 }": ["Box.map"],
};

for (const [statement, expected] of Object.entries(OPTIONALS)) {
  Deno.test(`Swift tells an optional's members from those of what it wraps in ${statement}`, () =>
    checkView(
      { "a.swift": `${MAPPABLE}\nfunc f(a: Box?, b: Box, table: [String: Box], list: [Box]) { ${statement} }` },
      ({ calls }) => calls.filter(({ to }) => to.kind === "method").map(({ to }) => to.qualifiedName),
      expected,
    ));
}

testHardInputs("Swift", "Box.swift", BOX, "let x = ) 1");
