import { folderOf, joinPath } from "../../base/paths.ts";
import { oneLine } from "../../base/text.ts";
import { continuedLines } from "../readers/continued_lines.ts";
import type { CatalogFacts, Task } from "../types.ts";

type Line = ReturnType<typeof continuedLines>[number];

interface Rule {
  targets: string[];
  prerequisites: string[];
  recipe: string[];
  description?: string;
  cite: Line["cite"];
}

const RULE = /^([^\s:=#][^:=#]*)::?(?![:=])(.*)/;
const ASSIGNMENT = /^(?:export\s+)?(\w+)\s*(\?|\+|::?)?=(.*)/;
const CONDITIONAL = /^\s*(?:ifn?eq|ifn?def|else|endif)\b/;
const MOST_PATTERNS = 20;
const COMMAND_NAME = /^[A-Za-z][\w-]*$/;

/** Reads the targets that one would type. A fragment's targets count once a makefile of its folder includes it. */
export function catalog(path: string, text: string): CatalogFacts {
  const lines = withoutDefinitions(continuedLines(path, text));
  const rules = rulesOf(lines);
  const variables = plainVariables(lines);
  const phony = new Set(rules.filter(({ targets }) => targets[0] === ".PHONY").flatMap((rule) => rule.prerequisites));
  const isTyped = (target: string) => COMMAND_NAME.test(target) || (phony.has(target) && !/[$%]/.test(target));
  const tasks = new Map<string, Task>();
  for (const rule of rules) {
    for (const name of rule.targets.filter(isTyped)) {
      if (!tasks.has(name) || rule.recipe.length > 0) tasks.set(name, taskOf(name, rule, variables));
    }
  }
  for (const [name, rule] of forwardedTargets(rules, phony)) {
    if (!tasks.has(name)) tasks.set(name, taskOf(name, rule, variables));
  }
  const includes = lines.flatMap(({ text }) => /^[-s]?include\s+(.*)/.exec(text)?.[1].trim().split(/\s+/) ?? []);
  const taskFiles = includes.map((included) => joinPath(folderOf(path), included));
  const isEntry = /(?:^|\/)(?:GNUm|m|M)akefile$/.test(path);
  return isEntry ? { tasks: [...tasks.values()], taskFiles } : { sharedTasks: [...tasks.values()] };
}

/** A rule such as `%: common-%` offers each phony `common-lint` as `lint` too. */
function forwardedTargets(rules: readonly Rule[], phony: ReadonlySet<string>): [string, Rule][] {
  const patterns = rules.filter(({ targets, prerequisites }) => targets.length === 1 && prerequisites.length === 1)
    .filter(({ targets, prerequisites }) => targets[0].includes("%") && prerequisites[0].includes("%"));
  return patterns.slice(0, MOST_PATTERNS).flatMap((rule) => {
    const [prefix, suffix] = rule.prerequisites[0].split("%");
    return [...phony].filter((needed) => needed.startsWith(prefix) && needed.endsWith(suffix)).flatMap((needed) => {
      const name = rule.targets[0].replace("%", () => needed.slice(prefix.length, needed.length - suffix.length));
      return COMMAND_NAME.test(name)
        ? [[name, { ...rule, prerequisites: [needed], description: undefined }] as [string, Rule]]
        : [];
    });
  });
}

/** Drops what stands between `define` and `endef`. */
function withoutDefinitions(lines: Line[]): Line[] {
  let depth = 0;
  return lines.filter(({ text }) => {
    if (/^(?:export |override )?define\s/.test(text)) depth++;
    else if (/^endef\b/.test(text)) depth = Math.max(0, depth - 1);
    return depth === 0;
  });
}

function rulesOf(lines: Line[]): Rule[] {
  const rules: Rule[] = [];
  let open: Rule | undefined, comment: string | undefined;
  for (const { text, cite } of lines) {
    if (text.startsWith("\t")) {
      if (!open) continue;
      open.recipe.push(text);
      open.cite.end = cite.end;
    } else if (text.startsWith("#")) comment ??= text.replace(/^#+/, "").trim() || undefined;
    else if (text.trim() === "") comment = undefined;
    else if (!CONDITIONAL.test(text)) {
      open = ruleOf({ text, cite }, comment);
      if (open) rules.push(open);
      if (open?.targets[0] !== ".PHONY") comment = undefined;
    }
  }
  return rules;
}

function ruleOf({ text, cite }: Line, commentAbove: string | undefined): Rule | undefined {
  const match = RULE.exec(text);
  if (!match || match[1].includes("$(") || /^(?:export|vpath)\s/.test(text)) return undefined;
  const [code, ...comment] = match[2].split("#");
  const [prerequisites, ...recipe] = code.split(";");
  // `target: NAME = value` sets a variable for that target.
  if (prerequisites.includes("=")) return undefined;
  return {
    targets: match[1].trim().split(/\s+/),
    prerequisites: prerequisites.split(/[\s|]+/).filter(Boolean),
    recipe: recipe.length > 0 ? [recipe.join(";")] : [],
    description: comment.join("").trim() || commentAbove,
    cite: { ...cite },
  };
}

/** Variables that are set once, to one plain word: `GO ?= go`. */
function plainVariables(lines: Line[]): Map<string, string | undefined> {
  const variables = new Map<string, string | undefined>();
  for (const { text } of lines) {
    const [, name, operator, value] = ASSIGNMENT.exec(text.trim()) ?? [];
    if (!name) continue;
    const isPlain = !variables.has(name) && operator !== "+" && /^[\w./-]{1,40}$/.test(value.trim());
    variables.set(name, isPlain ? value.trim() : undefined);
  }
  return variables;
}

function taskOf(name: string, rule: Rule, variables: Map<string, string | undefined>): Task {
  const needed = rule.prerequisites.filter((prerequisite) => COMMAND_NAME.test(prerequisite));
  const commands = rule.recipe.map((line) => oneLine(line).replace(/^[@+-]+/, ""))
    .filter((command) => command !== "" && !/^(?:#|echo [^|;&]*$)/.test(command))
    // Each line has a shell of its own, so a change of folder ends with it.
    .map((command, i, all) => /\bcd\s/.test(command) && i + 1 < all.length ? `(${command})` : command);
  const body = [...needed.length > 0 ? [`make ${needed.join(" ")}`] : [], ...commands].join(" && ")
    .replace(/\$[({](\w+)[)}]/g, (written, variable) => variables.get(variable) ?? written);
  const { description, cite } = rule;
  return { runner: "make", name, body: body || undefined, description, folder: folderOf(cite.path), cite };
}
