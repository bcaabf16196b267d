import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { patternsOf } from "./mod.ts";

function check(name: string, files: Record<string, string>, expected: string[]): void {
  Deno.test(`patternsOf() ${name}`, async () => {
    const found = patternsOf(await codebaseOf(files)).flatMap(({ family, instances }) =>
      instances.map(({ name, parts }) => `${family}: ${name}(${parts.join(" ")})`)
    );
    assert.deepEqual(found, expected);
  });
}

const go = (text: string) => ({ "go.mod": "module m\n", "a.go": `package m\nimport "net/http"\n${text}\n` });

check("finds nothing by a name alone", {
  "a.ts":
    "export class UserRepository {}\nexport class BoxBuilder { build() {} }\nexport function authMiddleware() {}\nexport const registry = {};\nexport function register(x: string) {}\nexport interface BoxOptions { a: 1 }\n",
}, []);
check("finds implementations, their factory and their injection", {
  "a.ts":
    "interface Lid { open(): void }\nclass A implements Lid { open() {} }\nclass B implements Lid { open() {} }\nfunction pick(a: boolean) { return a ? new A() : new B(); }\nclass Box { constructor(lid: Lid) {} }\n",
}, ["Interchangeable implementations: Lid(A B)", "Injection: Box(Lid)", "Builders and factories: pick(A B)"]);
check("does not count the implementations of tests", {
  "a.py": "class Lid:\n    def open(self): pass\nclass A(Lid):\n    def open(self): pass\n",
  "test_a.py": "from a import Lid\nclass B(Lid):\n    def open(self): pass\n",
}, []);
check("finds a table, and not a bundle of exports", {
  "a.ts":
    "function a() {}\nfunction b() {}\nfunction c() {}\nconst table = { x: a, y: b, z: c };\nconst api = { a, b, c };\n",
}, ["Registries: table(a b c)"]);
check("finds a registering decorator, a wrapper and a signal", {
  "a.py":
    "from blinker import signal\nopened = signal('opened')\nclass App:\n    def before(self, f):\n        self.hooks.append(f)\n        opened.send(self)\n        return f\ndef logged(f):\n    def wrapper(x):\n        return f(x)\n    return wrapper\n",
}, ["Registries: App.before(hooks)", "Middleware: logged()", "Events: opened(App.before)"]);
check("finds registration at load time", {
  ...go("func Register(name string) {}"),
  ...Object.fromEntries(["b", "c", "d"].map((it) => [`${it}.go`, `package m\nfunc init() { Register("${it}") }\n`])),
}, ["Registries: Register(b.go c.go d.go)"]);
check(
  "tells middleware from an adapter",
  go(
    "type Step func(w http.ResponseWriter)\nfunc Log(next http.Handler) http.Handler {\n return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })\n}\nfunc Adapt(h http.Handler) Step {\n return func(w http.ResponseWriter) { h.ServeHTTP(w, nil) }\n}",
  ),
  ["Middleware: Log()"],
);
check(
  "finds functional options",
  go(
    "type Box struct{}\ntype Option func(*Box)\nfunc WithA() Option { return func(b *Box) {} }\nfunc WithB() Option { return func(b *Box) {} }\nfunc Make(all ...Option) {}",
  ),
  ["Options: Option(WithA WithB)"],
);
check(
  "finds a builder in Go",
  go(
    "type B struct{}\nfunc (b *B) X() *B { return b }\nfunc (b *B) Y() *B { return b }\nfunc (b *B) Z() *B { return b }\nfunc (b *B) Build() int { return 1 }",
  ),
  ["Builders and factories: B(X Y Z)"],
);
check("finds a builder in Rust", {
  "src/lib.rs":
    "pub struct B {}\nimpl B {\n fn x(&mut self) -> &mut B { self }\n fn y(self) -> Self { self }\n fn z(&mut self) -> &mut B { self }\n fn build(&self) -> u8 { 1 }\n}\n",
}, ["Builders and factories: B(x y z)"]);
check("finds middleware in PHP", {
  "a.php": "<?php\nclass Gate { function handle($request, $next) { return $next($request); } }\n",
}, ["Middleware: Gate.handle()"]);
check("needs both ends of an event", {
  "a.js":
    "bus.on('open', () => {});\nbus.on('shut', () => {});\nbus.emit('open');\na.on('error', f);\nb.emit('error');\n",
}, ["Events: open(a.js)"]);
check("finds a file of queries", {
  "a.py":
    "from sqlmodel import SQLModel, select\nclass Box(SQLModel, table=True):\n    id: int\ndef one(s):\n    return s.exec(select(Box))\ndef save(s, box: Box):\n    s.commit()\n",
}, ["Repositories: a.py(one save)"]);
