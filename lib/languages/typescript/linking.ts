/** JavaScript and TypeScript: each file is a module, found as the compiler, Node, Deno and bundlers find it. */

import { firstOf, memoize } from "../../base/collections.ts";
import { globMatcher } from "../../base/glob/mod.ts";
import { folderOf, joinPath, literalGlob } from "../../base/paths.ts";
import type { Import } from "../facts.ts";
import type { Family, LinkContext, LinkRules, Namespace, Resolution } from "../linking.ts";
import { Augmentations } from "./augmentations.ts";
import { AutoImports } from "./auto_imports.ts";
import { Bundlers } from "./bundlers.ts";
import { packageEntries } from "./entries.ts";
import { Globals } from "./globals.ts";
import { COMPONENTS_MODULE } from "./names.ts";
import { Packages, splitSpecifier } from "./packages.ts";
import { JAVASCRIPT_SEMANTICS } from "./semantics.ts";
import { applyAliases, fileAt } from "./source_files.ts";

/** The modules that Node offers without the `node:` prefix. */
const NODE_MODULES = new Set(
  `assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain events
  fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream
  string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib`.split(/\s+/),
);
const RUNTIME_SCHEME = /^(?:node|bun|cloudflare|fastly):|^bun$/;
const PACKAGE_NAME = /^(?:@[\w.-]+\/)?\w[\w.-]*$/;
const RELATIVE = /^\.\.?(?:\/|$)/;

export const JAVASCRIPT_FAMILY: Family = {
  name: "javascript",
  semantics: JAVASCRIPT_SEMANTICS,
  rules: typescriptRules,
  scopeOf: ({ isScript }) => isScript ?? false,
  seesLayoutByImports: true,
};

function typescriptRules(context: LinkContext): LinkRules {
  const { snapshot } = context;
  const packages = new Packages(context);
  const globals = new Globals(context, packages);
  const augmentations = new Augmentations(context, packages);
  const bundlers = new Bundlers(context, packages);
  const autoImports = new AutoImports(context, packages, bundlers);
  const namespaceOf = memoize((path: string): Namespace => ({ target: path, files: [path] }));

  function found(path: string | undefined): Resolution | undefined {
    return path === undefined ? undefined : { is: "namespace", namespace: namespaceOf(path) };
  }

  /** A path may also lead into the output of its own package's build. */
  function atPath(path: string): string | undefined {
    const pkg = packages.around(folderOf(path))[0];
    const isBuilt = pkg && /^(?:dist|build|out)\//.test(path.slice(pkg.root.length).replace(/^\//, ""));
    return fileAt(snapshot, path) ?? packages.mainOf(path) ??
      (isBuilt ? packages.sourceOf(pkg, [path.slice(pkg.root.length)]) : undefined);
  }

  /** `imports` of package.json and deno.json. */
  function byImportMap(folder: string, specifier: string): Resolution | undefined {
    return firstOf(packages.around(folder), (pkg) => {
      const targets = applyAliases(pkg.aliases, specifier);
      if (!targets?.length) return undefined;
      if (RELATIVE.test(targets[0])) return found(packages.sourceOf(pkg, targets)) ?? { is: "missing" };
      // An alias for a published package keeps its name, which is the one that the manifest lists.
      return specifier.startsWith("#") || !targets[0].includes(":") ? byName(folder, targets[0]) : undefined;
    });
  }

  function byCompilerOptions(folder: string, specifier: string): Resolution | undefined {
    return firstOf(packages.projects.around(folder), ({ aliases, baseUrl }) => {
      const based = baseUrl === undefined ? [] : [joinPath(baseUrl, specifier)];
      return found(firstOf([...applyAliases(aliases, specifier) ?? [], ...based], (path) => atPath(joinPath(path))));
    });
  }

  const aliasesIn = memoize((folder: string) => [
    ...bundlers.aliasesIn(folder),
    ...autoImports.nuxtAround(folder)?.aliases ?? [],
  ]);

  function byBundler(folder: string, specifier: string): Resolution | undefined {
    const targets = applyAliases(aliasesIn(folder), specifier);
    // An alias that is named like a package may stand for one.
    return targets && (found(firstOf(targets, atPath)) ?? (specifier[0] === "$" ? { is: "missing" } : undefined));
  }

  /** The modules that Nuxt generates. */
  function byNuxt(folder: string, specifier: string): Resolution | undefined {
    if (!/^#(?:imports|app|build|components)\b/.test(specifier) || !autoImports.nuxtAround(folder)) return undefined;
    return specifier === COMPONENTS_MODULE ? componentsIn(folder) : { is: "external", name: "nuxt", isStandard: false };
  }

  function componentsIn(folder: string): Resolution {
    const namespace = autoImports.componentsIn(folder);
    return namespace ? { is: "namespace", namespace } : { is: "opaque" };
  }

  /** The code that a glob matches. It starts at the file's folder, at its package, or with an alias. */
  function byPattern(folder: string, { specifier, excluded = [] }: Import): Resolution {
    const aliases = [...packages.projects.around(folder).flatMap((it) => it.aliases), ...aliasesIn(folder)];
    const placed = (glob: string) => {
      if (glob.startsWith("**")) return [glob];
      const [start, ...rest] = glob.split("/");
      const bases = RELATIVE.test(glob)
        ? [joinPath(folder, start)]
        : start === ""
        ? [packages.around(folder)[0]?.root ?? ""]
        : applyAliases(aliases, `${start}/`) ?? [];
      return bases.map((base) => joinPath(literalGlob(base), ...rest));
    };
    const [matches, isExcluded] = [[specifier], excluded].map((globs) => globMatcher(globs.flatMap(placed)));
    const files = [...context.sources.keys()].filter((path) => matches(path) && !isExcluded(path));
    return { is: "namespace", namespace: { files } };
  }

  function byName(folder: string, written: string): Resolution {
    const specifier = written.replace(/^(?:npm|jsr):\/?/, "");
    const [name, subpath] = splitSpecifier(specifier);
    if (RUNTIME_SCHEME.test(specifier)) return { is: "external", name, isStandard: true };
    if (!PACKAGE_NAME.test(name)) return { is: /^[@~#]/.test(name) && !name.includes(":") ? "missing" : "opaque" };
    const pkg = packages.named(folder, name);
    if (pkg) return found(packages.fileOf(pkg, subpath)) ?? { is: "missing" };
    const isStandard = NODE_MODULES.has(name);
    return { is: "external", name: isStandard ? `node:${name}` : name, isStandard };
  }

  const resolveIn = memoize((folder: string) =>
    memoize((written: string): Resolution => {
      // Bundlers take options after the path: `./worker.ts?inline`.
      const specifier = written.replace(/\?.*/s, "");
      if (!RELATIVE.test(specifier)) {
        return byCompilerOptions(folder, specifier) ?? byImportMap(folder, specifier) ??
          byBundler(folder, specifier) ?? byNuxt(folder, specifier) ?? byName(folder, specifier);
      }
      if (/\/\$types(?:\.js)?$/.test(specifier)) return { is: "opaque" };
      const path = joinPath(folder, specifier);
      const isFolder = /(?:^|\/)\.{0,2}$/.test(specifier);
      return found((isFolder ? fileAt(snapshot, joinPath(path, "index")) : undefined) ?? atPath(path)) ??
        { is: "missing" };
    })
  );

  return {
    ecosystem: "npm",
    offers: "exports",
    resolve(from, imported) {
      const folder = folderOf(from);
      if (imported.isAutomatic) return componentsIn(folder);
      return imported.isPattern ? byPattern(folder, imported) : resolveIn(folder)(imported.specifier);
    },
    ambient: (
      path,
    ) => [
      ...autoImports.nuxtAround(folderOf(path))?.seenBy(path) ?? [],
      ...globals.seenBy(path),
      ...augmentations.seenBy(path),
    ],
    entries: () => packageEntries(context, packages, namespaceOf),
  };
}
