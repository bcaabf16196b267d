/** The aliases that bundlers and frameworks give to folders. */

import { memoize, once } from "../../base/collections.ts";
import { folderOf, foldersAbove, isWithin, joinPath, nameOf } from "../../base/paths.ts";
import type { ImportAlias, Package } from "../../manifests/types.ts";
import { type Expr, lastName } from "../expr.ts";
import type { LinkContext } from "../linking.ts";
import { Configuration } from "./configuration.ts";
import type { Packages } from "./packages.ts";

const CONFIGURATION =
  /(?:^|\/)(?:(?:vite|vitest|rollup|rolldown|rspack|rsbuild|astro|svelte|nuxt|vue|craco|electron\.vite)\.config|webpack)(?:\.[\w.]+)?\.[cm]?[jt]s$/;
/** Where a project keeps the configurations that are run from the folder above. */
const SIDE_FOLDER = /^(?:build|configs?|webpack)$/;

export class Bundlers {
  constructor(private readonly context: LinkContext, private readonly packages: Packages) {}

  readonly #byHome = once(() =>
    Map.groupBy(this.context.sources.keys().filter((path) => CONFIGURATION.test(path)), (path) => {
      const folder = folderOf(path);
      const isAside = SIDE_FOLDER.test(nameOf(folder)) && this.packages.around(folder)[0]?.root !== folder;
      return isAside ? folderOf(folder) : folder;
    })
  );

  /** The configurations of the tools that are run in a folder. */
  readonly runIn = memoize((home: string): Configuration[] =>
    this.#byHome().get(home)?.map((path) => new Configuration(path, home, this.context.settings.code(path))) ?? []
  );

  /** The aliases that hold in a folder: those of its own package, the nearest first. */
  readonly aliasesIn = memoize((folder: string): ImportAlias[] => {
    const [pkg] = this.packages.around(folder);
    const homes = [folder, ...foldersAbove(folder)].filter((it) => isWithin(pkg?.root ?? "", it));
    return [...homes.flatMap(this.#declaredIn), ...pkg ? builtIn(pkg) : []];
  });

  readonly #declaredIn = memoize((home: string): ImportAlias[] =>
    this.runIn(home).flatMap((configuration) => {
      // What a test runner puts in the place of a package is not what the product imports.
      const isForTests = nameOf(configuration.path).startsWith("vitest");
      return pairsIn(configuration).flatMap(([name, value]) => {
        const isStandIn = isForTests && this.packages.around(home).some((pkg) => dependsOn(pkg, name));
        const path = isStandIn ? undefined : configuration.pathOf(value);
        return path === undefined ? [] : aliasOf(name, path);
      });
    })
  );
}

export function dependsOn({ dependencies }: Package, name: string): boolean {
  return dependencies.some((it) => it.name === name);
}

/** An alias stands for a file or folder, and for what lies below it. webpack's `name$` stands for nothing below. */
export function aliasOf(name: string, path: string): ImportAlias[] {
  if (name.includes("*")) return [{ pattern: name, targets: [path] }];
  if (/.\$$/.test(name)) return [{ pattern: name.slice(0, -1), targets: [path] }];
  const stem = name.replace(/\/$/, "");
  return [{ pattern: stem, targets: [path] }, { pattern: `${stem}/*`, targets: [joinPath(path, "*")] }];
}

function builtIn(pkg: Package): ImportAlias[] {
  return [
    ...aliasOf("$lib", joinPath(pkg.root, "src/lib")),
    ...dependsOn(pkg, "@vue/cli-service") ? aliasOf("@", joinPath(pkg.root, "src")) : [],
  ];
}

/** `alias: { name: path }`, `alias: [{ find, replacement }]`, `alias({ entries })` and `alias.set(name, path)`. */
function pairsIn(configuration: Configuration): [name: string, value: Expr][] {
  const { calls } = configuration.facts;
  const pair = (key?: Expr, value?: Expr): [string, Expr][] => {
    const name = configuration.text(key);
    return name && value ? [[name, value]] : [];
  };
  const isOnAliases = (expr: Expr): boolean =>
    expr.is === "call"
      ? isOnAliases(calls[expr.index].callee)
      : expr.is === "member" && (expr.name === "alias" || (expr.name === "set" && isOnAliases(expr.of)));
  const ofPlugins = calls.filter(({ callee }) => lastName(callee) === "alias")
    .flatMap(({ args }) => configuration.field(args[0], "entries") ?? []);
  const listed = [...configuration.options("alias"), ...ofPlugins].flatMap((it) => configuration.items(it));
  return [
    ...listed.flatMap((entry) => {
      const replacement = configuration.field(entry, "replacement");
      return replacement ? pair(configuration.field(entry, "find"), replacement) : configuration.fields(entry);
    }),
    ...calls.filter(({ callee }) => isOnAliases(callee)).flatMap(({ args }) => pair(args[0], args[1])),
  ];
}
