import { checkDependencies as check, json } from "../../tests/support/catalog.ts";

const WORKSPACE = {
  "package.json": json({ workspaces: ["apps/*"], dependencies: { ms: "^2.0.0", old: "npm:ms@^0.7.0" } }),
  "apps/web/package.json": json({ name: "web", devDependencies: { ms: "^1.0.0" } }),
};
const RESOLVED = [
  "apps/web: ms ^1.0.0 dev -> 1.0.0",
  ".: ms ^2.0.0 runtime -> 2.1.3",
  ".: old=ms ^0.7.0 runtime -> 0.7.3",
];

check("gives each package its own version from package-lock.json", {
  ...WORKSPACE,
  "package-lock.json": json({
    packages: {
      "": { dependencies: { ms: "", old: "" } },
      "apps/web": { devDependencies: { ms: "" } },
      "apps/web/node_modules/ms": { version: "1.0.0" },
      "node_modules/ms": { version: "2.1.3" },
      "node_modules/old": { name: "ms", version: "0.7.3" },
    },
  }),
}, RESOLVED);

check("reads a pnpm-lock.yaml of two documents", {
  ...WORKSPACE,
  "pnpm-lock.yaml": `---
importers:
  .:
    packageManagerDependencies:
      pnpm: {specifier: 11.0.0, version: 11.0.0}
packages:
  pnpm@11.0.0: {}
---
importers:
  .:
    dependencies:
      ms:
        version: 2.1.3(react@19.0.0)
      old:
        version: ms@0.7.3
  apps/web:
    devDependencies:
      ms: 1.0.0_react@17.0.2
`,
}, RESOLVED);

check("reads a classic yarn.lock", {
  ...WORKSPACE,
  "yarn.lock": `# yarn lockfile v1\n\nms@^1.0.0:\n  version "1.0.0"\n\nms@2.1.3, ms@^2.0.0:\n  version "2.1.3"\n\n` +
    `"old@npm:ms@^0.7.0":\n  version "0.7.3"\n`,
}, RESOLVED);

check("reads a yarn.lock of Yarn 2 and later", {
  ...WORKSPACE,
  "yarn.lock": `__metadata:\n  version: 8\n\n"ms@npm:^1.0.0":\n  version: 1.0.0\n\n` +
    `"ms@npm:2.1.3, ms@npm:^2.0.0":\n  version: 2.1.3\n\n"old@npm:ms@^0.7.0":\n  version: 0.7.3\n`,
}, RESOLVED);

check("reads bun.lock", {
  ...WORKSPACE,
  "bun.lock": `{
    "workspaces": {"": {"dependencies": {"ms": "", "old": ""}}, "apps/web": {"name": "web", "devDependencies": {"ms": ""}}},
    "packages": {"ms": ["ms@2.1.3"], "old": ["ms@0.7.3"], "web/ms": ["ms@1.0.0"],},
  }`,
}, RESOLVED);

check("matches the shortened ranges of deno.lock, also through an import map", {
  "deno.jsonc": `// settings\n{"importMap": "./import_map.json", "imports": {"@std/fs": "jsr:@std/fs@^1.0.0"}}`,
  "import_map.json": json({ imports: { "z/": "npm:/zod@^0.3.2/", "@/": "./src/" } }),
  "deno.lock": json({
    specifiers: { "jsr:@std/fs@1": "1.0.4", "jsr:@std/fs@2": "2.0.0", "npm:zod@~0.3.2": "0.3.9_a@1" },
  }),
}, [".: @std/fs ^1.0.0 runtime -> 1.0.4", ".: z=zod ^0.3.2 runtime -> 0.3.9"]);

check("resolves catalog: and workspace: versions", {
  "pnpm-workspace.yaml": "packages: [libs/*]\ncatalog:\n  a: 1.10\ncatalogs:\n  next:\n    b: npm:c@^2\n",
  "libs/x/package.json": json({ dependencies: { a: "catalog:", b: "catalog:next", y: "workspace:*" } }),
}, ["libs/x: a 1.10 runtime", "libs/x: b=c ^2 runtime", "libs/x: y workspace:* runtime -> local"]);

check("keeps a lockfile from a package outside its workspace", {
  "package.json": json({ workspaces: ["apps/*", "!apps/old"] }),
  "apps/old/package.json": json({ dependencies: { ms: "^1.0.0" } }),
  "yarn.lock": `ms@^1.0.0:\n  version "1.0.0"\n`,
}, ["apps/old: ms ^1.0.0 runtime"]);

check("reads standard tables and the versions that uv forks by platform", {
  "pyproject.toml": `[project]
name = "app"
dependencies = ["PyYAML[c] >= 6 ; os_name != 'nt'", "numpy"]
optional-dependencies.all = ["app[cli]"]
[dependency-groups]
test = ["pytest", {include-group = "lint"}]
[build-system]
requires = ["pytest"]
`,
  "uv.lock": `[[package]]
name = "app"
source = { editable = "." }
dependencies = [
    { name = "numpy", version = "1.26" },
    { name = "numpy", version = "2.10" },
]
[[package]]
name = "numpy"
version = "0.9"
[[package]]
name = "pyyaml"
wheels = [
    { url = "https://example.com/a.whl" },
]
version = "6.0.2"
`,
}, [
  ".: PyYAML >=6 runtime -> 6.0.2",
  ".: numpy - runtime -> 1.26,2.10",
  ".: app - extra:all -> local",
  ".: pytest - test",
  ".: pytest - build",
]);

check("reads Poetry's tables and lockfile", {
  "pyproject.toml": `[tool.poetry.dependencies]\npython = "^3.10"\nDjango = {version = "^5"}\n` +
    `[tool.poetry.group.docs.dependencies]\nmkdocs = "*"\n`,
  "poetry.lock": `[[package]]\nname = "django"\nversion = "5.1"\n`,
}, [".: Django ^5 runtime -> 5.1", ".: mkdocs * docs"]);

check("reads Pipfile and its lockfile", {
  "Pipfile": `[packages]\nflask = "*"\n[dev-packages]\npytest = {version = ">=8"}\n`,
  "Pipfile.lock": json({ _meta: {}, default: { flask: { version: "==3.1.0" } } }),
}, [".: flask * runtime -> 3.1.0", ".: pytest >=8 dev"]);

check("follows -r to a file of any name, through a cycle, and takes in no other text", {
  "requirements-dev.txt": "-r requirements.txt\npytest  # tests\n-e git+https://example.com/x.git#egg=x\n",
  "requirements.txt": "--index-url https://example.com\n-r other.txt\nflask==3.1 \\\n  --hash=sha256:00\n",
  "other.txt": "-r requirements.txt\nrequests\n",
  "words.txt": "apple\npear\n",
}, [".: pytest - dev", ".: x git+https://example.com/x.git dev", ".: flask ==3.1 runtime", ".: requests - runtime"]);

check("tells the indirect pins of a compiled requirements file", {
  "requirements/base.txt": "# made by pip-compile\nclick==8\n    # via flask\nflask==3\n    # via -r base.in\n",
}, [".: click ==8 indirect", ".: flask ==3 runtime"]);

check("joins setup.cfg with the literals of setup.py", {
  "setup.cfg": "[metadata]\nname = app\n[options.extras_require]\ncli =\n  click>=8\n  # none\n  rich\n",
  "setup.py": `from setuptools import setup\nNEEDS = ["a>=1", 'b' "c"]  # )\n` +
    `setup(long_description=open("x").read(), install_requires=NEEDS, extras_require=dict(x=("d",)))\n`,
}, [".: click >=8 extra:cli", ".: rich - extra:cli", ".: a >=1 runtime", ".: bc - runtime", ".: d - extra:x"]);

check("applies the replacements of go.mod, and knows the modules of go.work", {
  "go.work": "go 1.22\nuse (\n\t.\n\t./d\n)\n",
  "d/go.mod": "module x.io/d\n",
  "go.mod": `module "x.io/m"\nrequire (\n\tx.io/a v1.0.0\n\tx.io/b v1.0.0 // indirect\n)\nrequire x.io/c v0.1.0\n` +
    `require x.io/d v0.1.0\nreplace x.io/a => y.io/a v1.2.0\nreplace x.io/c v0.1.0 => ./c\n`,
}, [
  ".: x.io/a v1.0.0 runtime -> y.io/a@v1.2.0",
  ".: x.io/b v1.0.0 indirect",
  ".: x.io/c v0.1.0 runtime -> local",
  ".: x.io/d v0.1.0 runtime -> local",
]);

check("takes no nested copy in bun.lock for the root's, and follows a member that is nested itself", {
  "package.json": json({ name: "kiln", workspaces: ["web"], dependencies: { ms: "2" } }),
  "web/package.json": json({ name: "@a/web", dependencies: { ms: "1", zod: "3" } }),
  "bun.lock": json({
    workspaces: {
      "": { name: "kiln", dependencies: { ms: "2" } },
      "web": { name: "@a/web", dependencies: { ms: "1", zod: "3" } },
    },
    packages: {
      "ms": ["ms@2.1.3"],
      "zod": ["zod@4.0.0"],
      "kiln/ms": ["ms@0.7.3"],
      "@a/web": ["@a/web@9.0.0"],
      "@a/web/ms": ["ms@0.1.0"],
      "app/@a/web": ["@a/web@workspace:web"],
      "app/@a/web/ms": ["ms@1.0.0"],
      "app/zod": ["zod@3.1.0"],
    },
  }),
}, [".: ms 2 runtime -> 2.1.3", "web: ms 1 runtime -> 1.0.0", "web: zod 3 runtime -> 3.1.0"]);

check("takes versions from the catalogs of deno.json, for both kinds of manifest", {
  "deno.json": json({ workspace: ["a", "b"], catalog: { ms: "^2.0.0" }, catalogs: { old: { ms: "1.0.0" } } }),
  "a/deno.json": json({ imports: { ms: "catalog:" } }),
  "b/package.json": json({ dependencies: { ms: "catalog:old" } }),
  "deno.lock": json({ specifiers: { "npm:ms@2": "2.1.3", "npm:ms@1.0.0": "1.0.0" } }),
}, ["a: ms ^2.0.0 runtime -> 2.1.3", "b: ms 1.0.0 runtime -> 1.0.0"]);

check("uses the catalog of a deno.json that lists no workspace", {
  "alone/deno.json": json({ catalog: { ms: "1" } }),
  "alone/package.json": json({ dependencies: { ms: "catalog:" } }),
  "deno.json": json({ catalog: { ms: "2" } }),
  "package.json": json({ workspaces: ["web"], dependencies: { web: "*" } }),
  "web/package.json": json({ name: "web", dependencies: { ms: "catalog:" } }),
}, ["alone: ms 1 runtime", ".: web * runtime -> local", "web: ms 2 runtime"]);

const pinned = (table: string, ...pins: [name: string, version: string][]) =>
  pins.map(([name, version]) => `[[${table}]]\nname = "${name}"\nversion = "${version}"\n`).join("");

check("reads pylock.toml before its named kin, and after a manager's own lockfile", {
  "pyproject.toml": '[project]\nname = "a"\ndependencies = ["Flask_Login", "numpy", "own", "pytest", "rich"]\n',
  "pylock.toml": pinned("packages", ["flask-login", "0.6"], ["numpy", "1.26"], ["numpy", "2.1"], ["rich", "12"]) +
    '[[packages]]\nname = "own"\ndirectory = { path = "own" }\n',
  "pylock.dev.toml": pinned("packages", ["flask-login", "0.5"], ["pytest", "8.0"]),
  "uv.lock": pinned("package", ["rich", "13"]),
}, [
  ".: Flask_Login - runtime -> 0.6",
  ".: numpy - runtime -> 1.26,2.1",
  ".: own - runtime -> local",
  ".: pytest - runtime -> 8.0",
  ".: rich - runtime -> 13",
]);
