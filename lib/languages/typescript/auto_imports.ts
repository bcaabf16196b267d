/** What Nuxt and `unplugin-vue-components` import for a file. They write it down only in files that they generate. */

import { firstOf, memoize, once } from "../../base/collections.ts";
import { globMatcher } from "../../base/glob/mod.ts";
import { folderOf, isWithin, joinPath, literalGlob, nameOf, relativePath, withoutExtension } from "../../base/paths.ts";
import type { ImportAlias } from "../../manifests/types.ts";
import { DEFAULT_EXPORT } from "../facts.ts";
import type { LinkContext, Meaning, Namespace } from "../linking.ts";
import { aliasOf, type Bundlers, dependsOn } from "./bundlers.ts";
import type { Configuration } from "./configuration.ts";
import { camelCase, pascalCase } from "./names.ts";
import type { Packages } from "./packages.ts";

/** A folder of components, and what their names start with. */
interface ComponentFolder {
  path: string;
  prefix?: string;
  /** The folders below it are part of the name. */
  hasPathPrefix: boolean;
}

const SIGN_OF_SOURCES = /^(?:app\.vue$|(?:components|composables|layouts|pages|plugins|middleware|utils)\/)/;
const COMPONENT_ENDING = /(?:\.(?:client|server|global|island))*\.(?:vue|[jt]sx?)$/;

export class AutoImports {
  constructor(
    private readonly context: LinkContext,
    private readonly packages: Packages,
    private readonly bundlers: Bundlers,
  ) {}

  /** The application that a folder is part of. */
  readonly nuxtAround = memoize((folder: string): NuxtApp | undefined => {
    const { sources } = this.context;
    const isRoot = ["ts", "js", "mjs", "mts"].some((ending) => sources.has(joinPath(folder, `nuxt.config.${ending}`)));
    if (isRoot && nameOf(folderOf(folder)) !== "layers") return this.#appAt(folder);
    const isOutermost = folder === "" || (!isRoot && this.packages.around(folder)[0]?.root === folder);
    return (isOutermost ? undefined : this.nuxtAround(folderOf(folder))) ?? (isRoot ? this.#appAt(folder) : undefined);
  });

  /** The components that the templates in a folder need not import. */
  componentsIn(folder: string): Namespace | undefined {
    const pkg = this.packages.around(folder).find((it) => dependsOn(it, "unplugin-vue-components"));
    return this.nuxtAround(folder)?.components() ?? (pkg && this.#ofPlugin(pkg.root));
  }

  readonly #ofPlugin = memoize((root: string) =>
    componentsOf([{ path: joinPath(root, "src/components"), hasPathPrefix: false }], [...this.context.sources.keys()])
  );

  #appAt(root: string): NuxtApp {
    const paths = [...this.context.sources.keys()];
    const layerAt = (folder: string) => {
      const configuration = this.bundlers.runIn(folder).find(({ path }) => nameOf(path).startsWith("nuxt."));
      return configuration ? [new Layer(configuration, paths)] : [];
    };
    const own = layerAt(root), local = paths.map(folderOf).filter((it) => folderOf(it) === joinPath(root, "layers"));
    const others = [...new Set([...own.flatMap((it) => it.extended), ...local])].flatMap(layerAt);
    const hasStores = this.packages.around(root).some((pkg) => dependsOn(pkg, "@pinia/nuxt"));
    return new NuxtApp([...own, ...others], paths, hasStores);
  }
}

/** One `nuxt.config` and its folders. */
class Layer {
  readonly root: string;
  readonly sources: string;

  constructor(private readonly configuration: Configuration, paths: readonly string[]) {
    this.root = configuration.home;
    const app = joinPath(this.root, "app");
    const hasApp = paths.some((path) => isWithin(app, path) && SIGN_OF_SOURCES.test(relativePath(app, path)));
    this.sources = configuration.pathOf(this.#option("srcDir")) ?? (hasApp ? app : this.root);
  }

  get extended(): string[] {
    return this.configuration.items(this.#option("extends")).flatMap((it) => this.configuration.pathOf(it) ?? []);
  }

  get importFolders(): string[] {
    const { configuration } = this, listed = configuration.field(this.#option("imports"), "dirs");
    return configuration.items(listed).flatMap((it) => configuration.text(it) ?? []).map((it) => this.#placed(it));
  }

  get componentFolders(): ComponentFolder[] {
    const { configuration } = this, option = this.#option("components");
    const listed = configuration.items(configuration.field(option, "dirs") ?? option).flatMap((entry) => {
      const path = configuration.text(configuration.field(entry, "path") ?? entry);
      const setting = configuration.field(entry, "pathPrefix");
      const hasPathPrefix = setting?.is !== "literal" || setting.value !== "false";
      const prefix = configuration.text(configuration.field(entry, "prefix"));
      return path === undefined ? [] : { path: this.#placed(path), prefix, hasPathPrefix };
    });
    if (listed.length > 0) return listed;
    return ["components/global", "components/islands", "components"]
      .map((folder) => ({ path: joinPath(this.sources, folder), hasPathPrefix: true }));
  }

  #placed(written: string): string {
    return joinPath(/^(?:~~|@@)\//.test(written) ? this.root : this.sources, written.replace(/^[~@]+\//, ""));
  }

  #option(name: string) {
    return this.configuration.field(this.configuration.exported, name);
  }
}

class NuxtApp {
  readonly aliases: ImportAlias[];

  constructor(
    private readonly layers: readonly Layer[],
    private readonly paths: readonly string[],
    private readonly hasStores: boolean,
  ) {
    this.aliases = layers.slice(0, 1).flatMap(({ root, sources }) =>
      Object.entries({ "~": sources, "@": sources, "~~": root, "@@": root, "#shared": joinPath(root, "shared") })
        .flatMap(([name, path]) => aliasOf(name, path))
    );
  }

  readonly components = once(() => componentsOf(this.layers.flatMap((it) => it.componentFolders), this.paths));

  /** The server and the browser have their own utilities. */
  seenBy(path: string): Namespace[] {
    return this.layers.some(({ root }) => isWithin(joinPath(root, "server"), path)) ? this.#server() : this.#browser();
  }

  readonly #server = once(() => this.#exportsIn(({ root }) => [joinPath(literalGlob(root), "server/utils/**")]));

  readonly #browser = once(() =>
    this.#exportsIn(({ sources, importFolders }) => [
      ...["composables", "utils", ...this.hasStores ? ["stores"] : []].map((it) => joinPath(literalGlob(sources), it)),
      ...importFolders,
    ])
  );

  /** The named exports of the files in some folders, and their default exports under the names of the files. */
  #exportsIn(foldersOf: (layer: Layer) => string[]): Namespace[] {
    const folders = this.layers.flatMap((it) => [...foldersOf(it), joinPath(it.root, "shared/{utils,types}")]);
    const isScanned = globMatcher(folders.flatMap((it) => it.includes("*") ? it : [`${it}/*`, `${it}/*/index.*`]));
    const files = this.paths.filter((path) => /\.[cm]?[jt]s$/.test(path) && isScanned(path));
    const byName = new Map(files.toReversed().map((path) => [camelCase(withoutExtension(nameOf(path))), path]));
    return [{ files, isAutomatic: true }, { files, find: (name) => defaultOf(byName.get(name)) }];
  }
}

function defaultOf(path: string | undefined): Meaning | undefined {
  return path === undefined ? undefined : { is: "export", path, name: DEFAULT_EXPORT };
}

function componentsOf(folders: readonly ComponentFolder[], paths: readonly string[]): Namespace {
  const byName = new Map<string, string>();
  for (const path of paths.filter((it) => COMPONENT_ENDING.test(it) && !it.endsWith(".d.ts"))) {
    const name = firstOf(folders, (folder) => isWithin(folder.path, path) ? componentName(path, folder) : undefined);
    if (name && !byName.get(name)?.endsWith(".vue")) byName.set(name, path);
  }
  const find = (name: string) => defaultOf(byName.get(name) ?? byName.get(name.replace(/^Lazy/, "")));
  return { files: [...byName.values()], find };
}

/** `shop/cart/CartRow.vue` is `ShopCartRow`: the folders that the file's name starts with are not said twice. */
function componentName(path: string, { path: root, prefix, hasPathPrefix }: ComponentFolder): string {
  const below = relativePath(root, path).replace(COMPONENT_ENDING, "").split("/").filter((it) => it[0] !== "(");
  if (below.at(-1) === "index") below.pop();
  const name = pascalCase(below.pop() ?? "");
  const before = [...prefix ? [prefix] : [], ...hasPathPrefix ? below : []].map(pascalCase);
  const repeated = before.findIndex((_, from) => {
    const start = before.slice(from).join("");
    return name.startsWith(start) && !/^[a-z]/.test(name.slice(start.length));
  });
  return before.slice(0, repeated === -1 ? undefined : repeated).join("") + name;
}
