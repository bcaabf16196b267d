import type { Cite } from "../../base/cite.ts";
import { folderOf, joinPath } from "../../base/paths.ts";
import { packageAt } from "../package.ts";
import { readCalls } from "../readers/calls.ts";
import type { CatalogFacts, Dependency, Tool } from "../types.ts";
import { expanded } from "../variables.ts";

/** A command in lower case, with its arguments. */
interface Command {
  name: string;
  words: string[];
  cite: Cite;
}

const STRING_OR_COMMENT = /("(?:[^"\\]|\\[^]){0,4000}"|\\.)|#?\[(={0,9})\[[^]*?(?:\]\2\]|$)|#.*/g;
const VARIABLE = /\$\{(\w{1,100})\}/g;
const STANDARDS = new Map([["CMAKE_C_STANDARD", "c"], ["CMAKE_CXX_STANDARD", "c++"]]);

/** Reads `CMakeLists.txt`. One with `project()` is a package, and takes in what those of its subdirectories find. */
export function catalog(path: string, text: string): CatalogFacts {
  const commands = readCommands(path, text);
  const project = commands.find(({ name }) => name === "project");
  const dependencies = commands.flatMap((command) => dependencyOf(command) ?? []).filter(({ name }) => isLiteral(name));
  const includes = commands.filter(({ name, words }) => name === "add_subdirectory" && isLiteral(words[0]))
    .map(({ words }) => joinPath(words[0], "CMakeLists.txt"));
  if (!project) return { requirements: { dependencies, includes } };
  const { words, cite } = project;
  const cited = (value: string | undefined) => isLiteral(value) ? { value, cite } : undefined;
  return {
    package: packageAt("system", path, {
      name: cited(words[0]),
      version: cited(after("VERSION", words)),
      description: cited(after("DESCRIPTION", words)),
      dependencies,
      includes: includes.map((included) => ({ path: included, scope: "runtime" })),
      manager: { name: "cmake", folder: folderOf(path), cite },
    }),
    tools: commands.flatMap((command) => toolOf(command) ?? []),
  };
}

/** Variables that are set once are put in. */
function readCommands(path: string, text: string): Command[] {
  const code = text.replace(STRING_OR_COMMENT, (match, kept) => kept ?? match.replace(/[^\n]/g, " "));
  const commands = readCalls(path, code).map(({ name, text, cite }) => {
    const words = (text.match(/"[^"]*"|[^\s"]+/g) ?? []).map((word) => word.replace(/^"|"$/g, ""));
    return { name: name.toLowerCase(), words, cite };
  });
  const settings = Map.groupBy(commands.filter(({ name }) => name === "set"), ({ words }) => words[0]);
  const variables = new Map([...settings].map(([name, all]) => [name, all.length === 1 ? all[0].words[1] : undefined]));
  return commands.map((one) => ({ ...one, words: one.words.map((word) => expanded(word, VARIABLE, variables)) }));
}

function isLiteral(word: string | undefined): word is string {
  return Boolean(word) && !word!.includes("$");
}

function after(keyword: string, words: readonly string[]): string | undefined {
  return words.includes(keyword) ? words[words.indexOf(keyword) + 1] : undefined;
}

function dependencyOf({ name, words, cite }: Command): Dependency | undefined {
  const scope = words.includes("REQUIRED") ? "runtime" : "optional";
  if (name === "find_package") return { name: words[0], declared: words[1]?.match(/^\d.*/)?.[0], scope, cite };
  if (name === "fetchcontent_declare" || name === "externalproject_add") {
    return { name: words[0], declared: after("GIT_TAG", words) ?? after("URL", words), scope: "runtime", cite };
  }
  if (name !== "pkg_check_modules") return undefined;
  const [, module, declared] = /^([^<>=]*)(.*)/.exec(words.slice(1).find((word) => /[a-z]/.test(word)) ?? "")!;
  return { name: module, declared: declared || undefined, scope, cite };
}

function toolOf({ name, words, cite }: Command): Tool | undefined {
  if (name === "enable_testing" || (name === "include" && words[0] === "CTest")) return { name: "ctest", cite };
  if (!isLiteral(words[1])) return undefined;
  if (name === "cmake_minimum_required") return { name: "cmake", version: `>=${words[1].split("...")[0]}`, cite };
  const language = name === "set" ? STANDARDS.get(words[0]) : undefined;
  return language ? { name: language, version: words[1], cite } : undefined;
}
