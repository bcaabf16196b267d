import { MalformedError } from "../../text/data/tree.ts";
import { packageAt } from "../package.ts";
import type { CatalogFacts, Dependency } from "../types.ts";
import { type Directive, goVersions, readDirectives } from "./directives.ts";

interface Replacement {
  module: string;
  /** The one version that is replaced, when not all are. */
  only?: string;
  target: string;
  version?: string;
  directive: Directive;
}

/** Reads `go.mod`. Its versions are exact, so a locked version appears only where `replace` changes one. */
export function catalog(path: string, text: string): CatalogFacts {
  const directives = readDirectives(path, text);
  const all = (verb: string) => directives.filter((directive) => directive.verb === verb);
  const module = all("module").find(({ words }) => words.length > 0);
  if (!module && directives.length > 0 && all("go").length + all("require").length === 0) {
    throw new MalformedError(directives[0].cite.start, 'expected "module path"');
  }
  const replacements = all("replace").map(replacementOf);
  const replacementsOf = Map.groupBy(replacements, ({ module }) => module);
  const tools = all("tool").flatMap(({ words }) => words);
  return {
    package: packageAt("go", path, {
      name: module && { value: module.words[0], cite: module.cite },
      aliases: replacements.filter(isLocal).map(({ module, target }) => ({ pattern: module, targets: [target] })),
      dependencies: all("require").map((line) => dependencyOf(line, replacementsOf.get(line.words[0]) ?? [], tools)),
    }),
    tools: [...goVersions(directives), ...module ? [{ name: "go", manages: "go" as const, cite: module.cite }] : []],
  };
}

function replacementOf(directive: Directive): Replacement {
  const { words, cite } = directive;
  const arrow = words.indexOf("=>");
  const [target, version] = words.slice(arrow + 1);
  if (arrow < 1 || !target) throw new MalformedError(cite.start, 'expected "replace module => target"');
  return { module: words[0], only: arrow > 1 ? words[1] : undefined, target, version, directive };
}

function isLocal({ target }: Replacement): boolean {
  return /^\.\.?(?:\/|$)/.test(target);
}

function dependencyOf({ words, comment, cite }: Directive, replacements: Replacement[], tools: string[]): Dependency {
  const [name, declared] = words;
  if (!declared) throw new MalformedError(cite.start, 'expected "require module version"');
  const isTool = tools.some((tool) => tool === name || tool.startsWith(`${name}/`));
  const scope = !/^indirect\b/.test(comment) ? "runtime" : isTool ? "tool" : "indirect";
  const dependency = { name, declared, scope, cite };
  const replacement = replacements.find(({ only }) => only === declared) ?? replacements.find(({ only }) => !only);
  if (!replacement) return dependency;
  if (isLocal(replacement)) return { ...dependency, isLocal: true };
  const { target, version, directive } = replacement;
  if (!version) return dependency;
  return {
    ...dependency,
    locked: [{ value: target === name ? version : `${target}@${version}`, cite: directive.cite }],
  };
}
