import { type Cite, citeLine } from "../base/cite.ts";
import { nameOf } from "../base/paths.ts";
import { linesOf } from "../base/text.ts";
import { readToml } from "../text/data/toml.ts";
import type { CatalogFacts, Tool } from "./types.ts";

/** Reads the files in which version managers and hosts look for the versions of runtimes. */
export function catalog(path: string, text: string): CatalogFacts {
  const file = nameOf(path);
  if (file.endsWith(".toml") || /^\[toolchain\]/m.test(text)) return { tools: tabledTools(path, text) };
  const tools = linesOf(text).flatMap((line, index) => {
    const written = line.split("#", 1)[0].trim();
    return written ? toolOf(file, written, citeLine(path, index + 1)) : [];
  });
  return { tools };
}

function toolOf(file: string, written: string, cite: Cite): Tool[] {
  const sole = file === ".nvmrc" ? "node" : file === "rust-toolchain" ? "rust" : /^\.(\w+)-version$/.exec(file)?.[1];
  if (sole) return [{ name: sole, version: written.replace(`${sole}-`, ""), cite }];
  const [, name, version] = (file === "runtime.txt" ? /^([a-z]+)-(\d\S*)$/ : /^([\w-]+)[\s=]+(\S+)/).exec(written) ??
    [];
  return name ? [{ name, version, cite }] : [];
}

/** rustup's `[toolchain]`, and mise's `[tools]`. */
function tabledTools(path: string, text: string): Tool[] {
  const file = readToml(path, text);
  return [["rust", file.get("toolchain", "channel")] as const, ...file.get("tools").entries].flatMap(([name, entry]) =>
    entry.get("version").or(entry).texts.map((version) => ({ name, version, cite: entry.cite }))
  );
}
