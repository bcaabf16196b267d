import { folderOf } from "../../base/paths.ts";
import { stringsIn } from "../readers/statements.ts";
import type { CatalogFacts } from "../types.ts";
import { namesIn, readRubyStatements } from "./blocks.ts";

const TASK = /^(?:task|\w[\w:]*Task\.(?:new|create))[ (]\s*(?::(\w+)|["']([\w:-]+)["']|(\w+):\s)/;
/** The names that the common task libraries give by default. */
const DEFAULT_NAMES: [RegExp, string][] = [
  [/^(?:Rake|Minitest)::TestTask\./, "test"],
  [/^RSpec::Core::RakeTask\./, "spec"],
  [/^RuboCop::RakeTask\./, "rubocop"],
];

/** Reads the tasks of a `Rakefile` whose names are written out. */
export function catalog(path: string, text: string): CatalogFacts {
  const tasks = readRubyStatements(path, text).flatMap(({ text, within, cite }, index, all) => {
    const [, symbol, string, key] = TASK.exec(text) ?? [];
    const isUnnamed = /\.(?:new|create)(?: do\b| \{|$)/.test(text);
    const own = symbol ?? string ?? key ?? (isUnnamed && DEFAULT_NAMES.find(([pattern]) => pattern.test(text))?.[1]);
    const spaces = within.map((head) => /^namespace\b/.test(head.text) ? namesIn(head.text)[0] : undefined);
    if (!own || spaces.includes(undefined)) return [];
    const above = all[index - 1]?.text ?? "";
    const description = /^desc\b/.test(above) ? stringsIn(above)[0] : undefined;
    return { runner: "rake", name: [...spaces, own].join(":"), description, folder: folderOf(path), cite };
  });
  return { tasks };
}
