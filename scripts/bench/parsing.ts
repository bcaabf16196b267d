import { Language, Parser } from "web-tree-sitter";
import runtime from "web-tree-sitter/web-tree-sitter.wasm" with { type: "bytes" };
import { memoize } from "../../lib/base/collections.ts";
import { DEFAULT_LARGE_FILE } from "../../lib/facts/large_file.ts";
import type { Grammar } from "../../lib/languages/parsing/tree/tree_parser.ts";
import { LANGUAGES } from "../../lib/languages/table.ts";
import { snapshotOf } from "./copy.ts";

await Parser.init({ wasmBinary: runtime });

const parserFor = memoize(async (grammar: Grammar) =>
  new Parser().setLanguage(await Language.load((await grammar()).default))
);

/** The seconds that one core takes to build the syntax trees of the files that plumb parses whole, and no more. */
export async function secondsToParse(root: string): Promise<number> {
  const snapshot = await snapshotOf(root);
  let milliseconds = 0;
  for (const { path, language: name, role, size } of snapshot.files.values()) {
    const language = name && LANGUAGES.get(name);
    if (!language || "scanner" in language || role === "minified" || size > DEFAULT_LARGE_FILE) continue;
    const text = snapshot.text(path)!;
    const { syntax } = await language.syntax();
    const parser = await parserFor(syntax.grammarFor(path, text));
    const start = performance.now();
    parser.parse(text)?.delete();
    milliseconds += performance.now() - start;
  }
  return milliseconds / 1000;
}
