import assert from "node:assert/strict";
import { posix, win32 } from "node:path";
import { isInnerPath, isOnDrive, pathInside, quotedPath, resolveTyped, targetFromRoot } from "./native_paths.ts";

const SHOP = "C:\\Code\\Shop";

Deno.test("resolveTyped() takes a path as Windows users and their tools spell it", () => {
  const spellings = [
    "Shop",
    ".\\Shop\\",
    "..\\Code/Shop",
    "\\Code\\Shop",
    "C:Shop",
    "C:/Code/Shop",
    'C:\\Code\\Shop"',
    "\\\\?\\C:\\Code\\Shop",
    "\\\\.\\C:\\Code\\Shop",
    "//?/C:/Code/Shop",
    "file:///C:/Code/Sh%6Fp",
    "file:///C%3A/Code/Shop",
  ];
  for (const typed of spellings) assert.equal(resolveTyped("C:\\Code", typed, win32), SHOP, typed);
  assert.equal(resolveTyped("\\\\?\\C:\\Code", "Shop", win32), SHOP);
  assert.equal(resolveTyped("C:\\Code", "D:\\Out", win32), "D:\\Out");
});

Deno.test("resolveTyped() refuses shares and devices, which the sandbox cannot open", () => {
  for (const typed of ["\\\\host\\share\\a", "//host/share/a", "\\\\?\\UNC\\host\\share\\a", "file://host/share/a"]) {
    assert.throws(
      () => resolveTyped(SHOP, typed, win32),
      /"\/\/host\/share\/a" is on a network share.*local drive/,
      typed,
    );
  }
  assert.throws(() => resolveTyped("\\\\host\\share", ".", win32), /network share/);
  assert.deepEqual(["\\\\.\\pipe\\a", "\\\\?\\c:\\a"].map((path) => isOnDrive(path, win32)), [false, true]);
});

Deno.test("resolveTyped() leaves backslashes and quotes alone where they are part of a name", () => {
  assert.equal(resolveTyped("/code", '\\\\?\\a"', posix), '/code/\\\\?\\a"');
  assert.equal(resolveTyped("/code", "file:///my%20shop", posix), "/my shop");
  assert.throws(() => resolveTyped("/code", "file://host/shop", posix), /not the URL of a local file/);
});

Deno.test("pathInside() on Windows ignores case and the long prefix, and tells drives and shares apart", () => {
  const inside = (path: string) => pathInside(SHOP, path, win32);
  assert.deepEqual(["c:\\code\\shop\\Src\\a.ts", `\\\\?\\${SHOP}\\..b`, `${SHOP}\\`].map(inside), [
    "Src/a.ts",
    "..b",
    "",
  ]);
  for (const path of ["D:\\Code\\Shop\\a", `${SHOP}2`, "C:\\Code", "\\\\host\\Code\\Shop"]) {
    assert.equal(inside(path), undefined, path);
  }
  assert.equal(pathInside("C:\\", SHOP, win32), "Code/Shop");
  assert.equal(pathInside("/code", "/Code/a", posix), undefined);
});

Deno.test("isInnerPath() on Windows refuses what would name a device, a stream or another entry", () => {
  const paths = [
    "a\\..\\..\\b",
    "C:b",
    "a.ts:stream",
    "a/.. /b",
    "a./b",
    "a*",
    "NUL",
    "a/con.d.ts",
    "com1/a",
    "Lpt²",
    "CONIN$",
  ];
  for (const path of paths) assert.deepEqual([isInnerPath(path, win32), isInnerPath(path, posix)], [false, true], path);
  for (const path of ["", "console/aux2.ts", "[id]/(a) b.ts", ".env"]) assert.ok(isInnerPath(path, win32), path);
});

Deno.test("targetFromRoot() makes an absolute target relative, and leaves other text alone", () => {
  const fromRoot = (target: string) => targetFromRoot(SHOP, target, win32);
  assert.deepEqual(["c:\\code\\shop\\src\\app.ts::Box::open", `${SHOP}\\a.ts:12`].map(fromRoot), [
    "src/app.ts::Box::open",
    "a.ts:12",
  ]);
  for (const target of ["src\\app.ts::main", "D:\\a.ts", "c::main"]) assert.equal(fromRoot(target), target);
  assert.equal(targetFromRoot("/shop", "/shop/a.ts::f", posix), "a.ts::f");
});

Deno.test("quotedPath() has forward slashes", () => {
  assert.equal(quotedPath(SHOP, win32), '"C:/Code/Shop"');
});
