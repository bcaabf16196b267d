/** What each stage counts in the codebase, whatever the tier shows of it. */

import { consistencyOf } from "../../../analyses/conventions/habit.ts";
import { conventionsOf } from "../../../analyses/conventions/mod.ts";
import { documentedTerms, explainedTypes } from "../../../analyses/glossary.ts";
import { patternsOf } from "../../../analyses/patterns/mod.ts";
import { accessOf } from "../../../analyses/access/mod.ts";
import { productFiles, productSymbols } from "../../../analyses/product.ts";
import { projectCommands } from "../../../analyses/stack/commands.ts";
import { ownCatalog } from "../../../analyses/stack/own.ts";
import { technologyUses } from "../../../analyses/stack/technologies.ts";
import { statementsOn } from "../../../analyses/statements.ts";
import { formatRange } from "../../../base/cite.ts";
import { countBy, sumBy } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { counted } from "../../../base/text.ts";
import { isProductCode } from "../../../files/types.ts";
import type { Outline } from "../pages/outline.ts";
import { rolesOf } from "../pages/wording.ts";

const MOST_NAMED = 5;

/** The size and shape of the codebase. */
export function scoutFindings({ codebase, modules }: Outline): string[] {
  const files = [...codebase.snapshot.files.values()];
  return [
    `${counted(files.length, "file")}: ${rolesOf(files)}`,
    tally(files.filter(isProductCode), "file of product code", "files of product code", (file) => file.language),
    tally(modules.all, "module", "modules", ({ kind }) => kind),
    tally(modules.edges, "dependency between modules", "dependencies between modules", ({ binding }) => binding),
    tally(codebase.entryPoints, "entry point", "entry points", ({ kind }) => kind),
  ];
}

/** What the project is built with. */
export function stackFindings({ codebase }: Outline): string[] {
  const { packages } = ownCatalog(codebase);
  const dependencies = packages.flatMap(({ dependencies }) => dependencies);
  return [
    tally(packages, "package manifest", "package manifests", ({ ecosystem }) => ecosystem),
    tally(dependencies, "declared dependency", "declared dependencies", ({ scope }) => scope),
    share(codebase.externalImports, "imports from outside are of a standard library", ({ isStandard }) => isStandard),
    tally(technologyUses(codebase), "use of a known technology", "uses of known technologies", (use) => use.category),
    tally(projectCommands(codebase), "command", "commands", ({ purpose }) => purpose),
  ];
}

/** How the product code is written. */
export function styleFindings({ codebase }: Outline): string[] {
  const { languages, checks } = conventionsOf(codebase);
  const habits = languages.flatMap(({ habits }) => Object.values(habits).flat());
  const instances = patternsOf(codebase).flatMap(({ family, instances }) => instances.map(() => family));
  return [
    tally(productFiles(codebase), "file counted for conventions", "files counted for conventions", (it) => it.language),
    share(habits, "conventions have no exception", ({ exceptions }) => exceptions.length === 0),
    ...languages.slice(0, MOST_NAMED).flatMap(({ language, habits: { naming, formatting } }) => {
      const usual = [...naming, ...formatting].map((habit) => `${habit.topic} ${habit.usual} ${consistencyOf(habit)}%`);
      return usual.length > 0 ? `${language}: ${usual.join(", ")}` : [];
    }),
    share(checks, "configured style rules are broken by some file", ({ exceptions }) => exceptions.length),
    share([...productSymbols(codebase)], "definitions in product code are documented", ({ doc }) => doc),
    tally(instances, "instance of a pattern", "instances of patterns", (family) => family.toLowerCase()),
  ];
}

/** What the project offers its users. */
export function interfacesFindings({ codebase, modules }: Outline): string[] {
  const symbols = [...productSymbols(codebase)].filter(codebase.isPublic);
  const libraries = codebase.entryPoints.filter(({ kind }) => kind === "library");
  const names = sumBy(libraries, ({ names }) => names.length);
  const routes = codebase.routes.filter(({ role }) => role === "product");
  return [
    tally(codebase.symbols, "definition", "definitions", ({ kind }) => kind),
    tally(symbols, "public definition", "public definitions", ({ path }) => modules.moduleOf(path)?.name),
    share(symbols, "public definitions are documented", ({ doc }) => doc),
    `${counted(names, "name")} exported by ${counted(libraries.length, "library entry point")}`,
    share(codebase.entryPoints, "entry points are commands", ({ kind }) => kind === "command"),
    tally(routes, "HTTP route of a known router", "HTTP routes of known routers", ({ framework }) => framework),
  ];
}

/** How the code fails, logs, shares work and is tested, and what the guards found in it. */
export function qualityFindings({ codebase, parts }: Outline): string[] {
  const facts = [...codebase.facts.values()];
  const { errors, logCalls, signals, testCases } = codebase.quality;
  const tests = testCases.filter(({ kind }) => kind === "test");
  const routes = codebase.routes.filter(({ role }) => role === "product");
  const product = parts.filter(({ module }) => module.kind === "product");
  const injections = [...codebase.facts].flatMap(([path, { injections }]) =>
    injections.map((span) => formatRange({ path, ...span }))
  );
  const places = injections.length > 0 ? `, first at ${injections.slice(0, MOST_NAMED).join(", ")}` : "";
  return [
    `${counted(errors.types.length, "error type")} and ${counted(errors.sentinels.length, "sentinel error")}`,
    tally(errors.raises, "place raises an error", "places raise an error", ({ how }) => how),
    tally(logCalls, "log call", "log calls", ({ library }) => library),
    tally(tests, "test", "tests", ({ rule }) => rule.framework),
    share(product, "product modules are imported by a test", ({ testImports }) => testImports.length),
    share(routes, "routes found are seen to need a login", (route) => accessOf(codebase)(route).is === "guarded"),
    tally(signals, "use of a known API", "uses of known APIs", ({ topic }) => topic),
    tally(facts.flatMap(({ secrets }) => secrets), "secret redacted", "secrets redacted", ({ kind }) => kind),
    `${counted(injections.length, "passage")} with what appear to be instructions aimed at an AI${places}`,
  ];
}

/** What the map rests on, and where it has gaps. */
export function synthesisFindings({ codebase, parts }: Outline): string[] {
  const { snapshot, unresolvedCalls, imports, unresolvedImports, problems } = codebase;
  let calls = 0;
  for (const path of codebase.facts.keys()) {
    codebase.visitReferences(path, (_to, _from, kind) => calls += Number(kind === "call"));
  }
  const docs = [...snapshot.files.values()].filter(({ role }) => role === "doc");
  const partlyRead = new Set(problems.map(({ path }) => path));
  return [
    tally(docs, "file of documentation", "files of documentation", ({ language }) => language),
    share(parts, "modules state their purpose", ({ module }) => module.purpose),
    `${counted(imports.length, "import")} within the codebase resolved, ${unresolvedImports.length} not`,
    `${counted(calls, "call")} within the codebase resolved, ${unresolvedCalls.length} not`,
    `${counted(snapshot.skippedFiles.length, "file")} skipped, ${partlyRead.size} read in part`,
    `${counted(documentedTerms(codebase).length, "term")} defined in documents, ${
      explainedTypes(codebase).length
    } in doc comments`,
    tally(statementsOn(codebase, "licence"), "licence file", "licence files", ({ text }) => text),
    tally(
      statementsOn(codebase, "contribution rule"),
      "contribution rule",
      "contribution rules",
      ({ cite }) => cite.path,
    ),
    tally(statementsOn(codebase, "marker"), "marker in a comment", "markers in comments", ({ subject }) => subject),
  ];
}

/** `7 modules: product 5, tooling 2`. */
function tally<T>(items: readonly T[], one: string, many: string, groupOf: (item: T) => string | undefined): string {
  const groups = sortedBy(countBy(items, (item) => groupOf(item) ?? "other"), ([, count]) => -count, ([name]) => name);
  const named = groups.slice(0, MOST_NAMED).map(([name, count]) => `${name} ${count}`);
  const rest = sumBy(groups.slice(MOST_NAMED), ([, count]) => count);
  const total = counted(items.length, one, many);
  return items.length === 0 ? total : `${total}: ${[...named, ...rest > 0 ? [`the rest ${rest}`] : []].join(", ")}`;
}

/** `3 of 7 modules state their purpose`. */
function share<T>(items: readonly T[], claim: string, holds: (item: T) => unknown): string {
  return `${items.filter(holds).length} of ${items.length} ${claim}`;
}
