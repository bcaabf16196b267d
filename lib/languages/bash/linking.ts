/** Shell: a script sees its own functions and variables, and those of what it sources. */

import { citeLine } from "../../base/cite.ts";
import { memoize } from "../../base/collections.ts";
import { folderOf, foldersAbove, joinPath, nameOf } from "../../base/paths.ts";
import { Inclusions } from "../inclusion.ts";
import type { DeclaredEntryPoint, Family, LinkContext, LinkRules, Meaning, Place, Resolution } from "../linking.ts";

/** Variables and functions do not share names, so a variable is looked up with this in front. */
export const VARIABLE_SIGIL = "$";

/** Stands for the folder of the script, in the specifier of an import. */
export const OWN_FOLDER = "${0%/*}";

const IS_ELSEWHERE = /^(?:[/~]|\$(?:HOME|XDG_\w+|TMPDIR)\b)/;
/** A folder that the script does not know, and a path within it. */
const BELOW_UNKNOWN_FOLDER = /^\$(?:\w+|\(…\))\/([^$]+)$/;

export const SHELL_FAMILY: Family = {
  name: "shell",
  semantics: { sigil: VARIABLE_SIGIL },
  rules: shellRules,
  scopeOf: ({ imports }) => imports.map(({ specifier }) => specifier),
};

function shellRules(context: LinkContext): LinkRules {
  const scripts = new Scripts(context);
  return {
    ecosystem: "system",
    offers: "definitions",
    scoping: { by: "language", lookUp: (path, _, name) => scripts.lookUp(path, name) },
    resolve: (from, { specifier }) => scripts.resolve(from, specifier),
    entries: () => scripts.entries(),
  };
}

class Scripts {
  readonly #inclusions: Inclusions;

  constructor(private readonly context: LinkContext) {
    this.#inclusions = new Inclusions(context);
  }

  resolve(from: string, specifier: string): Resolution {
    if (IS_ELSEWHERE.test(specifier)) return { is: "opaque" };
    if (specifier.startsWith(`${OWN_FOLDER}/`)) {
      const rest = specifier.slice(OWN_FOLDER.length + 1);
      return this.#below([folderOf(from)], rest) ?? { is: rest.includes("$") ? "opaque" : "missing" };
    }
    // The rest start from where the script is run, or from a folder in a variable: by custom, its own or one above.
    const tail = BELOW_UNKNOWN_FOLDER.exec(specifier)?.[1] ?? specifier;
    return this.#below(foldersAbove(from), tail) ?? { is: "opaque" };
  }

  #below(folders: readonly string[], tail: string): Resolution | undefined {
    // Bats loads `helper.bash` for `helper`.
    const paths = folders.flatMap((folder) => [joinPath(folder, tail), joinPath(folder, `${tail}.bash`)]);
    return this.#inclusions.firstAmong(paths);
  }

  readonly #definedIn = memoize((path: string): Map<string, Place[]> => {
    const definitions = this.context.sources.get(path)?.definitions ?? [];
    return Map.groupBy(definitions.map((_, index) => ({ path, index })), ({ index }) => {
      const { name, kind } = definitions[index];
      return kind === "function" ? name : VARIABLE_SIGIL + name;
    });
  });

  /** The script's own definition, or else that of the one sourced file that has any. */
  lookUp(path: string, name: string): Meaning {
    const own = this.#definedIn(path).get(name);
    if (own) return { is: "definitions", places: own };
    const groups = [...this.#inclusions.seenFrom(path)].map((it) => this.#definedIn(it).get(name) ?? [])
      .filter(({ length }) => length > 0);
    if (groups.length === 0) return { is: "external", name };
    return groups.length === 1 ? { is: "definitions", places: groups[0] } : { is: "unknown" };
  }

  /** A script with a `#!` line is a command, unless another sources it. */
  entries(): DeclaredEntryPoint[] {
    const { sources } = this.context;
    const sourced = new Set([...sources.keys()].flatMap((path) => [...this.#inclusions.seenFrom(path)].slice(1)));
    return [...sources].flatMap(([path, { mainLine }]): DeclaredEntryPoint[] =>
      mainLine === undefined || sourced.has(path)
        ? []
        : [{ kind: "command", name: nameOf(path), path, start: "main", cite: citeLine(path, mainLine) }]
    );
  }
}
