/**
 * A file that imports and exports nothing is a script, and what it defines is global. But a repository holds many
 * programs, so a script sees only those that are loaded with it.
 */

import { memoize, once } from "../../base/collections.ts";
import { folderOf, joinPath, nameOf } from "../../base/paths.ts";
import type { Expr } from "../expr.ts";
import type { Definition } from "../facts.ts";
import type { LinkContext, Meaning, Namespace, Place } from "../linking.ts";
import type { Packages } from "./packages.ts";

const DECLARATION_FILE = /\.d\.ts$/;
const PAGE = /\.(?:html?|php|erb|ejs|hbs|njk|twig|jinja2?|j2|liquid|cshtml|jsp|tmpl|gohtml)$/;
/** A page that is put together with others, whose scripts it then shares. */
const COMPOSED =
  /\{%-? ?(?:extends|block|include)\b|@(?:extends|yield|include)\b|\{\{-? ?(?:template|define|>)|<%|<\?php/;
const SCRIPT_TAG = /<script\b[^<]{0,400}?([\w./-]{1,200}\.js)\b/gi;
/** What a page has without any script of the codebase, and that scripts also choose as names of their own. */
const BUILT_IN = new Set(
  `$ _ alert blur close confirm escape event fetch find focus history length location name open origin parent print
  prompt screen scroll scrollTo self status stop top unescape`.split(/\s+/),
);

export class Globals {
  constructor(private readonly context: LinkContext, private readonly packages: Packages) {}

  /** The global names that a file sees. */
  seenBy(path: string): Namespace[] {
    const declared = this.#declaredIn(this.#rootOf(path));
    if (!this.#isScript(path) || DECLARATION_FILE.test(path)) return declared;
    // The pages are listed so that one which comes or goes links the scripts again.
    return [{ files: this.#pages(), find: (name) => this.#inOtherScripts(name, path) }, ...declared];
  }

  #rootOf(path: string): string | undefined {
    return this.packages.around(folderOf(path))[0]?.root;
  }

  #isScript(path: string): boolean {
    return this.context.sources.get(path)?.isScript === true;
  }

  readonly #declarationFiles = once(() =>
    Map.groupBy(this.context.sources.keys().filter((path) => DECLARATION_FILE.test(path)), (it) => this.#rootOf(it))
  );

  /** A declaration file that is a script holds for its whole package, modules included. */
  readonly #declaredIn = memoize((root: string | undefined): Namespace[] => {
    const files = this.#declarationFiles().get(root) ?? [];
    const globals = once(() => this.#globalsOf(files));
    return files.length > 0 ? [{ files, find: (name) => meaningOf(globals().get(name) ?? []) }] : [];
  });

  #globalsOf(paths: readonly string[]): Map<string, Place[]> {
    const globals = paths.filter((path) => this.#isScript(path)).flatMap((path) =>
      this.context.sources.get(path)!.definitions.flatMap((it, index) =>
        isGlobal(it) ? { path, index, name: it.name } : []
      )
    );
    return Map.groupBy(globals, ({ name }) => name);
  }

  readonly #scripts = once(() =>
    [...this.context.sources.keys()].filter((path) => !DECLARATION_FILE.test(path) && this.#isScript(path))
  );
  readonly #scriptGlobals = once(() => this.#globalsOf(this.#scripts()));
  readonly #scriptsByName = once(() => Map.groupBy(this.#scripts(), nameOf));
  readonly #pages = once(() => [...this.context.snapshot.files.keys()].filter((path) => PAGE.test(path)));

  /** Scripts that no page loads are joined by a build or a host, which takes them from one folder. */
  #inOtherScripts(name: string, from: string): Meaning | undefined {
    const places = this.#scriptGlobals().get(name);
    if (!places) return undefined;
    const loaders = this.#loaders(), own = loaders.get(from);
    return meaningOf(
      places.filter(({ path }) =>
        own
          ? loaders.get(path)?.isDisjointFrom(own) === false
          : !loaders.has(path) && folderOf(path) === folderOf(from) && !BUILT_IN.has(name)
      ),
    );
  }

  /** For each script, the pages that load it. All the composed pages of a package count as one. */
  readonly #loaders = once(() => {
    const loaders = new Map<string, Set<string>>();
    for (const page of this.#pages()) {
      const text = this.context.settings.text(page) ?? "";
      const loader = COMPOSED.test(text) ? this.#rootOf(page) ?? "" : page;
      for (const [, address] of text.matchAll(SCRIPT_TAG)) {
        const script = this.#scriptAt(address, page);
        if (script) loaders.set(script, (loaders.get(script) ?? new Set<string>()).add(loader));
      }
    }
    return loaders;
  });

  /** An address is relative to its page, or to a folder that the server chooses. */
  #scriptAt(address: string, page: string): string | undefined {
    const named = this.#scriptsByName().get(nameOf(address)) ?? [];
    const beside = joinPath(folderOf(page), address.replace(/^\//, ""));
    if (named.includes(beside)) return beside;
    const served = named.filter((path) => `/${path}`.endsWith(address.replace(/^[./]*/, "/")));
    return served.length === 1 ? served[0] : undefined;
  }
}

export function isGlobalObject(expr: Expr): boolean {
  return expr.is === "name" && ["window", "globalThis", "self"].includes(expr.name);
}

function isGlobal({ within, owner, visibility }: Definition): boolean {
  if (within !== undefined) return false;
  return owner ? isGlobalObject(owner) : visibility !== "private";
}

/** Of two files that define one name, the one that is loaded last wins, and that is not known. */
function meaningOf(places: readonly Place[]): Meaning | undefined {
  if (places.length === 0) return undefined;
  return places.every(({ path }) => path === places[0].path) ? { is: "definitions", places } : { is: "unknown" };
}
