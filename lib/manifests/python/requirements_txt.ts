import type { Cite } from "../../base/cite.ts";
import { extensionOf, folderOf, nameOf, relativePath, withoutExtension } from "../../base/paths.ts";
import { packageAt } from "../package.ts";
import { continuedLines } from "../readers/continued_lines.ts";
import type { CatalogFacts, Dependency, Report, RequirementList } from "../types.ts";
import { parseRequirement } from "./requirement.ts";

const CONVENTIONAL_NAME = /(?:^|[-_.])(?:requirements?|reqs)(?:[-_.]|$)/i;
const RUNTIME_NAMES = new Set(["", "base", "common", "main", "prod", "production", "default"]);
const INCLUDE = /^(?:-r|--requirement[\s=])\s*(\S.*)/;
const LOCATION = /^(?:-e\s|--editable[\s=]|\.|\/|[a-z+]{2,20}:\/\/|git\+|[\w.-]+\/)/;
/** A file of another name that is longer than this is a word list or the like. */
const LONGEST_UNCONVENTIONAL = 20_000;

/**
 * Reads pip's requirements files. `-r` can name any text file, so one of another name is read too when each of its
 * lines fits; it counts only if something includes it.
 */
export function catalog(path: string, text: string, report: Report): CatalogFacts {
  const stem = withoutExtension(nameOf(path));
  const inOwnFolder = /^requirements$/i.test(nameOf(folderOf(path)));
  const isConventional = (inOwnFolder || CONVENTIONAL_NAME.test(stem)) && !/^readme|constraints/i.test(stem);
  if (!isConventional && text.length > LONGEST_UNCONVENTIONAL) return {};
  const { requirements, unread } = readRequirements(path, text);
  if (!isConventional) return unread.length > 0 ? {} : { requirements };
  // Prose about a project's requirements has such a name too.
  if (unread.length > requirements.dependencies.length + requirements.includes.length + 1) return {};
  for (const line of unread) report(line, "not a requirement");
  const root = inOwnFolder ? folderOf(folderOf(path)) : folderOf(path);
  const group = stem.replace(CONVENTIONAL_NAME, "").toLowerCase();
  const includes = [{ path: relativePath(root, path), scope: RUNTIME_NAMES.has(group) ? "runtime" : group }];
  const isCompiled = extensionOf(path) === ".txt" && /^#.*(?:pip-compile|uv pip compile|uv export)/m.test(text);
  return {
    package: packageAt("pypi", path, { root, includes }),
    requirements: isCompiled ? markIndirect(requirements, text) : requirements,
  };
}

function readRequirements(path: string, text: string): { requirements: RequirementList; unread: number[] } {
  const requirements: RequirementList = { dependencies: [], includes: [] };
  const unread: number[] = [];
  for (const { text: written, cite } of continuedLines(path, text)) {
    const line = written.split(/(?:^|\s)#|\s--hash/, 1)[0].trim();
    const included = INCLUDE.exec(line)?.[1];
    const dependency = LOCATION.test(line) ? located(line, cite) : parseRequirement(line, "runtime", cite);
    if (included) requirements.includes.push(included);
    else if (dependency) requirements.dependencies.push(dependency);
    else if (line !== "" && !line.startsWith("-") && !LOCATION.test(line)) unread.push(cite.start);
  }
  return { requirements, unread };
}

/** A URL or path has a name only when it carries `#egg=`. */
function located(line: string, cite: Cite): Dependency | undefined {
  const [location, fragment] = line.replace(/^(?:-e|--editable)[\s=]+/, "").split(/[#&]egg=/);
  const name = fragment?.match(/^[\w.-]+/)?.[0];
  return name ? { name, declared: location, scope: "runtime", cite } : undefined;
}

/** A compiled file notes below each pin what asks for it: an input file when it is direct, else only packages. */
function markIndirect({ dependencies, includes }: RequirementList, text: string): RequirementList {
  const lines = text.split("\n");
  const marked = dependencies.map((dependency, i) => {
    const note = lines.slice(dependency.cite.end - 1, (dependencies[i + 1]?.cite.start ?? Infinity) - 1).join(" ");
    const isIndirect = note.includes("# via") && !/ -r |\.(?:toml|py|cfg)\b/.test(note);
    return isIndirect ? { ...dependency, scope: "indirect" } : dependency;
  });
  return { dependencies: marked, includes };
}
