import assert from "node:assert/strict";
import { checkPage } from "../../../../../tests/support/pages.ts";

const check = checkPage("errors");

Deno.test("Error types are listed with their bases and the places that raise them", async () => {
  const page = await check(
    {
      "app/box.py": `class BoxError(KeyError): pass
class Jammed(BoxError): pass
class ErrorReport: pass
def open_box(key):
    if key: raise Jammed(key).with_traceback(None)
    try: raise ValueError
    except ValueError as error: raise error`,
      "tests/test_box.py": "class Fake(Exception): pass",
    },
    "- `BoxError` ← `Jammed`",
    '{error: Jammed, how: thrown, in: open_box, cite: "app/box.py#L5-L5"}',
    "{error: ValueError, count: 1,",
    '{error: "(rethrown or unresolved)", count: 1,',
  );
  assert.doesNotMatch(page, /ErrorReport|Fake/);
});

const THROWS: Record<string, string> = {
  "a.ts": "class Jam extends Error {}\nfunction f() { throw new Jam(); }",
  "A.java": "class Jam extends RuntimeException {}\nclass A { void f() { throw new Jam(); } }",
  "a.kt": "class Jam : Exception()\nfun f() { throw Jam() }",
  "A.cs": "class Jam : Exception {}\nclass A { void F() { throw new Jam(); } }",
  "a.php": "<?php class Jam extends \\Exception {}\nfunction f() { throw new Jam(); }",
  "a.rb": 'class Jam < StandardError; end\ndef f = raise(Jam, "stuck")',
  "a.swift": "enum Jam: Error { case stuck }\nfunc f() throws { throw Jam.stuck }",
  "a.cpp": "class Jam : public std::exception {};\nvoid f() { throw Jam(); }",
};

for (const [path, source] of Object.entries(THROWS)) {
  Deno.test(`A throw in ${path} is tied to its type`, async () => {
    assert.match(await check({ [path]: source }, "← `Jam`"), /\{error: Jam, how: thrown, .*#L2-L2/);
  });
}

Deno.test("Go's errors are created, returned and wrapped, and an assertion creates none", async () => {
  await check(
    {
      "go.mod": "module box",
      "box.go": `package box
import ("errors"; "fmt"; "log/slog")
var ErrFull = errors.New("full")
type Jam struct{}
func (*Jam) Error() string { return "jam" }
var _ error = (*Jam)(nil)
func a() error { return ErrFull }
func b() error { return fmt.Errorf("b: %w", ErrFull) }
func c(l *slog.Logger) error { l.Warn("x"); return &Jam{} }`,
    },
    "{name: Jam, bases: [error], raised: 1,",
    "{name: ErrFull, message: full, raised: 2,",
    "{error: ErrFull, how: wrapped, in: b,",
    "{library: log/slog, level: warn, count: 1,",
  );
});

Deno.test("Errors that share a name go by their pointers", async () => {
  const source = "pub enum Error { Full }\nimpl std::error::Error for Error {}\nfn f() { Err(Error::Full) }";
  await check(
    { "Cargo.toml": '[package]\nname = "a"', "src/lib.rs": "mod a; mod b;", "src/a.rs": source, "src/b.rs": source },
    "- `std.error.Error` ← `src/a.rs::Error`, `src/b.rs::Error`",
    '{error: "src/b.rs::Error", how: created, in: f,',
  );
});

Deno.test("A logger is known by what it resolves to, and places beyond the examples are counted", async () => {
  const calls = "log.info(1)\n".repeat(7);
  await check(
    { "a.py": `import logging\nlog = logging.getLogger()\n${calls}def f(logger): logger.info(1)` },
    "7 calls in 1 file",
    "Not shown: places of log calls (2)",
  );
});

Deno.test("A logger that is a function is counted where it is called, and an entry where it is checked", async () => {
  await check(
    { "a.js": 'var debug = require("debug")("box");\nfunction f() {\n  debug("x");\n}' },
    "{library: debug, level: debug, count: 1, files: 1, in: f,",
  );
  await check(
    { "go.mod": "module a", "a.go": 'package a\nimport "go.uber.org/zap"\nfunc f(l *zap.Logger) { l.Check(0, "x") }' },
    "{library: zap, level: other, count: 1,",
  );
});
