import assert from "node:assert/strict";
import { isWithin, joinPath } from "./base/paths.ts";
import { linesOf } from "./base/text.ts";
import { DiskFolder } from "./host/disk_folder.ts";

const lib = new DiskFolder(import.meta.dirname!);

const IMPURE: Record<string, RegExp> = {
  "the runtime": /\bDeno\.[a-zA-Z]|\bprocess\.[a-z]|\bglobalThis\b/,
  "a system module": /(?:from |import\()"node:(?!buffer"|crypto"|zlib")/,
  "the host layer": /(?:from |import\()"[./]+host\//,
  "the network": /(?<![.\w])fetch\(|\bnew (?:WebSocket|Worker)\b/,
  "the clock": /\bDate\.now\(|\bnew Date\(\)|\bperformance\.(?!ts\b)|\bset(?:Timeout|Interval)\(/,
  "the console": /\bconsole\.[a-z]/,
  "chance": /\bMath\.random\(/,
  // `Intl` is the same everywhere when a string names its locale. `codeOf` leaves only the comma after that string.
  "the locale": /\.localeCompare\(|\.toLocale[A-Z]|\bIntl\.(?!\w+\(,)/,
};

function sourcesIn(folder: string): string[] {
  return lib.list(folder).flatMap(({ name, kind }) => {
    const path = joinPath(folder, name);
    return kind === "folder" ? sourcesIn(path) : name.endsWith(".ts") && !name.endsWith("_test.ts") ? [path] : [];
  });
}

/** The line without its comment, and without strings other than module names. */
function codeOf(line: string): string {
  if (/^\s*(?:\/\/|\/?\*)/.test(line)) return "";
  return line.replace(/(from |import\()?"(?:[^"\\]|\\.)*"|\/\/ .*/g, (text, isImport) => isImport ? text : "");
}

function matchesIn(paths: string[], pattern: RegExp): string[] {
  assert.ok(paths.length > 0);
  return paths.flatMap((path) =>
    linesOf(new TextDecoder().decode(lib.read(path)))
      .flatMap((line, index) => pattern.test(codeOf(line)) ? [`lib/${path}:${index + 1}: ${line.trim()}`] : [])
  );
}

const sources = sourcesIn("");
// `mod.ts` is an entry point, like `main.ts`: it joins the core to the host.
const core = sources.filter((path) => !path.startsWith("host/") && path !== "mod.ts");

for (const [what, pattern] of Object.entries(IMPURE)) {
  Deno.test(`outside lib/host/, lib/ does not use ${what}`, () => assert.deepEqual(matchesIn(core, pattern), []));
}

Deno.test("lib/ imports neither commands nor what supports the tests", () => {
  assert.deepEqual(matchesIn(sources, /(?:from |import\()"(?:\.\.\/)+(?:commands|tests)\//), []);
});

/** Matches an import from one of these folders of lib/. */
const importFrom = (...folders: string[]) => new RegExp(`(?:from |import\\()"(?:\\.\\./)+(?:${folders.join("|")})/`);
const within = (...folders: string[]) => sources.filter((path) => folders.some((folder) => isWithin(folder, path)));
const outside = (folder: string) => sources.filter((path) => !isWithin(folder, path));

const LATER_STAGES = ["kb", "query", "dossier", "reconcile", "discover"];
const LANGUAGE_FOLDERS = lib.list("languages").filter(({ kind }) => kind === "folder");

/** What the invariants of docs/architecture.md forbid, and where. */
const FORBIDDEN: Record<string, [paths: string[], pattern: RegExp]> = {
  "base/ imports nothing else of plumb's": [within("base"), /from "\.\.\//],
  "the snapshot knows nothing of what is made from it": [
    within("snapshot", "git", "guard"),
    importFrom("facts", "languages", "catalog", "codebase", "harvest", ...LATER_STAGES),
  ],
  "a file's facts are read without the code that links them": [
    within("facts"),
    new RegExp(`^(?!import type ).*${importFrom("codebase", ...LATER_STAGES).source}`),
  ],
  "a language knows nothing of the linker": [within("languages"), importFrom("codebase", "harvest", ...LATER_STAGES)],
  "the model knows nothing of pages, answers and reports": [
    within("catalog", "codebase"),
    importFrom("harvest", ...LATER_STAGES),
  ],
  "no page searches the source for a cite": [within("kb/pages", "codebase"), /\bsnapshot\.text\(/],
  "only one folder runs tree-sitter": [outside("languages/parsing"), /"web-tree-sitter/],
  "the linker knows no language by name": [
    within("codebase/linker"),
    importFrom(...LANGUAGE_FOLDERS.map(({ name }) => `languages/${name}`)),
  ],
  "nothing is sorted by UTF-16 units": [sources, /\.(?:sort|toSorted)\(\)/],
};

for (const [rule, [paths, pattern]] of Object.entries(FORBIDDEN)) {
  Deno.test(rule, () => assert.deepEqual(matchesIn(paths, pattern), []));
}

Deno.test("the check sees an import from another folder", () => {
  assert.notDeepEqual(matchesIn(within("kb/pages"), importFrom("codebase")), []);
});

Deno.test("the check sees the host layer's use of the runtime", () => {
  assert.notDeepEqual(matchesIn(["host/disk_folder.ts"], IMPURE["the runtime"]), []);
});
