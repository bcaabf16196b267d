import assert from "node:assert/strict";
import { joinPath } from "./base/paths.ts";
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

Deno.test("the check sees the host layer's use of the runtime", () => {
  assert.notDeepEqual(matchesIn(["host/disk_folder.ts"], IMPURE["the runtime"]), []);
});
