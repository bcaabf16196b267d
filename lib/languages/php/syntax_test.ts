import {
  callLines,
  declarationLines,
  entryLines,
  externalLines,
  importLines,
  relationLines,
} from "../../../tests/support/graph.ts";
import { checkView, testHardInputs } from "../../../tests/support/graph_cases.ts";

const php = (code: string) => `<?php\n${code.replaceAll("/|", "\\")}`;

const BOX = php(`namespace Shop;
/** Holds things. Any things. */
#[Entity]
final class Box extends Base {
  const LIMIT = 3;
  protected static ?Lid $spare = null;
  public function __construct(private Lid $lid) {}
  private function open(int $force = 0): void {}
}`);

Deno.test("PHP definitions have a signature, visibility and summary", () =>
  checkView({ "Box.php": BOX }, declarationLines, [
    "public final class Box extends Base // Holds things.",
    "public const LIMIT = 3",
    "protected protected static ?Lid $spare = null",
    "public public function __construct(private Lid $lid)",
    "private private Lid $lid",
    "private private function open(int $force = 0): void",
  ]));

const PACKAGE = {
  "composer.json": "{}",
  "src/A.php": php(`namespace Shop;\nuse Shop/|Parts/|{B as Part};\nuse Psr/|Log/|LoggerInterface, Exception;
require __DIR__ . '/../boot.php';\nclass A extends C {}`),
  "src/C.php": php("namespace Shop;\nclass C {}"),
  "src/Parts/B.php": php("namespace Shop/|Parts;\nclass B {}"),
  "boot.php": php("echo 1;"),
};

Deno.test("PHP files depend on what they use, include, or name in their own namespace", () =>
  checkView(PACKAGE, importLines, ["src/A.php -> src/Parts/B.php", "src/A.php -> boot.php", "src/A.php -> src/C.php"]));

Deno.test("PHP tells packages from its own classes", () =>
  checkView(PACKAGE, externalLines, ["Psr\\Log\\LoggerInterface", "Exception (standard)"]));

Deno.test("PHP libraries are entered by their namespaces, and projects are not", async () => {
  await checkView(PACKAGE, entryLines, ["library Shop A C", "library Shop\\Parts B"]);
  await checkView({ ...PACKAGE, "composer.json": '{"type": "project"}' }, entryLines, []);
});

Deno.test("PHP classes extend, implement and use traits", () =>
  checkView(
    { "a.php": php("interface I {}\ntrait T {}\nclass A {}\nclass B extends A implements I { use T; }") },
    relationLines,
    ["a.php::B extends a.php::A", "a.php::B implements a.php::I", "a.php::B includes a.php::T"],
  ));

const LID = "class Lid { function lift() {} }\n";

const CALLS: [string, Record<string, string>, string[]][] = [
  ["follow aliases of classes and functions", {
    "a.php": php("namespace A;\nuse B/|Box as Crate;\nuse function B/|pack as fill;\nCrate::make();\nfill();"),
    "b.php": php("namespace B;\nclass Box { static function make() {} }\nfunction pack() {}"),
  }, ["a.php -> b.php::Box.make", "a.php -> b.php::pack"]],
  ["fall back to a global function, but never to a global class", {
    "a.php": php("namespace A;\nhelp();\nnew Box();"),
    "b.php": php("class Box {}\nfunction help() {}"),
  }, ["a.php -> b.php::help"]],
  ["tell a promoted property from the method of its name", {
    "a.php": php(`${LID}class A { function __construct(private ?Lid $lid) {}
function lid() { $this->lid?->lift(); } }`),
  }, ["a.php::A.lid -> a.php::Lid.lift"]],
  ["follow docblock types", {
    "a.php": php(
      `${LID}/** @param array<int, Lid> $lids */\nfunction f(array $lids) { foreach ($lids as $it) $it->lift(); }
function g($x) {\n/** @var Lid $y */\n$y = $x;\n$y->lift(); }`,
    ),
  }, ["a.php::f -> a.php::Lid.lift", "a.php::g -> a.php::Lid.lift"]],
  ["go to a trait before the base, and to the base by parent", {
    "a.php": php(`trait T { function x() {} }\nclass A { function x() {} }
class B extends A { use T;\nfunction f() { $this->x(); }\nfunction g() { parent::x(); } }`),
  }, ["a.php::B.f -> a.php::T.x", "a.php::B.g -> a.php::A.x"]],
  ["keep the receiver's class through static", {
    "a.php": php(
      "class A { static function make(): static {} }\nclass B extends A { function x() {} }\n$b = B::make();\n$b->x();",
    ),
  }, ["a.php -> a.php::A.make", "a.php -> a.php::B.x"]],
  ["see into a closure only what it asks for", {
    "a.php": php(`${LID}function f(Lid $lid) {\nrun(function () use ($lid) { $lid->lift(); }); }
function g(Lid $lid) {\nrun(function () { $lid = get(); $lid->lift(); }); }`),
  }, ["a.php::f -> a.php::Lid.lift"]],
  ["are not made on an unknown value or an anonymous class", {
    "a.php": php("class A { function x($o) { $o->x(); return new class { function y() { $this->x(); } }; } }"),
  }, []],
  ["do not cross between applications", {
    "one/composer.json": "{}",
    "one/User.php": php("namespace App;\nclass User {}"),
    "two/composer.json": "{}",
    "two/a.php": php("namespace App;\nnew User();"),
  }, []],
];

for (const [behaviour, files, expected] of CALLS) {
  Deno.test(`PHP calls ${behaviour}`, () => checkView(files, callLines, expected));
}

testHardInputs("PHP", "Box.php", BOX, "$x = ) 1;");
