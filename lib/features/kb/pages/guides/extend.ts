/** `guides/extend.md`: for each kind of addition, a sibling that exists and the places that know of it. */

import type { Codebase } from "../../../../analyses/codebase.ts";
import { consistencyOf } from "../../../../analyses/conventions/habit.ts";
import { testHabits } from "../../../../analyses/conventions/layout.ts";
import { productFiles, testFiles } from "../../../../analyses/product.ts";
import {
  folderFamilies,
  type FolderFamily,
  type Mention,
  mentionsOfFolder,
  testPairs,
  typeFamilies,
  type TypeFamily,
} from "../../../../analyses/recipes/siblings.ts";
import type { Route } from "../../../../analyses/routes/types.ts";
import { mainCommands } from "../../../../analyses/stack/commands.ts";
import { citeLine } from "../../../../base/cite.ts";
import { distinctBy } from "../../../../base/collections.ts";
import { sortedBy, sortedSet } from "../../../../base/order.ts";
import { joinPath } from "../../../../base/paths.ts";
import { counted } from "../../../../base/text.ts";
import { code, joined, md } from "../../../../guard/markup.ts";
import { citeSymbol } from "../../../../link/graph.ts";
import { type Block, type Page, prose, records, type Row, section } from "../../page.ts";
import { ROUTES_UNSEEN } from "../routes.ts";
import type { PageSource } from "../source.ts";
import { Omissions } from "../tiers.ts";
import { citeFile, listed } from "../wording.ts";
import { commandRow, statementRows } from "./rows.ts";

const FAMILIES_SHOWN = { 1: 4, 2: 3, 3: 3 };
const MOST_MENTIONS = 4;
const MOST_METHODS = 8;
const MOST_RULES = 40;

/** The page on adding to the project. */
export function extendPage({ codebase, tier }: PageSource): Page {
  const omissions = new Omissions(tier);
  const most = FAMILIES_SHOWN[tier];
  const folders = folderFamilies(codebase), types = typeFamilies(codebase, most);
  const rest = (what: string, total: number) =>
    omissions.note(what, Math.max(0, total - most), `tier ${tier} shows the ${most} largest`);
  const routes = Map.groupBy(codebase.routes.filter(({ role }) => role === "product"), ({ framework }) => framework);
  const sections = [
    section(
      "Add a route",
      ...[...routes.values()].flatMap(routeRecipe),
      ...routes.size > 0 ? [prose(md`${ROUTES_UNSEEN}`)] : [],
    ),
    ...[section("Add a command", ...commandRecipe(codebase)), section("Add a data model", ...modelRecipe(codebase))]
      .filter(({ blocks }) => blocks.length > 0),
    section(
      "Add a module",
      ...folders.slice(0, most).flatMap((it) => folderRecipe(it, codebase, omissions)),
      ...rest("families of folders", folders.length),
    ),
    section(
      "Add an implementation",
      ...types.families.flatMap((it) => typeRecipe(it, omissions)),
      ...rest("families of types", types.total),
    ),
    section("Add a test", ...testRecipe(codebase)),
    section(
      "Contribution rules",
      ...omissions.leading("rules", statementRows(codebase, "contribution rule", "says"), MOST_RULES),
    ),
  ];
  return {
    type: "guide",
    id: "guides/extend",
    title: "Extending the project",
    description:
      "Existing siblings of a new route, module, implementation or test, where each is registered, and the project's rules for contributions.",
    covers: ["**"],
    related: [
      { id: "build-and-test", reason: "all commands" },
      { id: "conventions", reason: "how the code is written" },
      { id: "patterns", reason: "recurring designs" },
      { id: "testing", reason: "frameworks and fixtures" },
    ],
    sections,
    omitted: omissions.all,
  };
}

/** The items of the file that holds the most of them. */
function fullestFile<T extends { cite: { path: string } }>(
  items: readonly T[],
): { path: string; own: T[]; files: number } {
  const files = sortedBy(Map.groupBy(items, ({ cite }) => cite.path), ([, own]) => -own.length, ([path]) => path);
  return { path: files[0][0], own: files[0][1], files: files.length };
}

function routeRecipe(routes: readonly Route[]): Block[] {
  const { path, own, files } = fullestFile(routes);
  const { method, path: url, handler, guards, mounts, framework, cite } = own.find(({ isDynamic }) => !isDynamic) ??
    own[0];
  return [
    prose(
      md`${counted(routes.length, `${framework} route`)} in ${counted(files, "file")}; ${
        code(path)
      } has ${own.length}, such as ${code(`${method} ${url}`)}.`,
    ),
    records("places", [
      { how: "declared", cite },
      ...handler ? [{ how: "handled", by: handler.name, cite: handler.cite }] : [],
      ...guards.map(({ name, cite }) => ({ how: "guarded", by: name, cite })),
      ...mounts.toReversed().map((cite) => ({ how: "mounted", cite })),
    ]),
  ];
}

function commandRecipe({ cliCommands }: Codebase): Block[] {
  const names = new Set(cliCommands.map(({ name }) => name));
  const subcommands = cliCommands.filter(({ name }) => names.has(name.split(" ").slice(0, -1).join(" ")));
  if (subcommands.length === 0) return [];
  const { own, files } = fullestFile(subcommands);
  const { name, framework, handler, flags, cite } = own.find(({ flags }) => flags.length > 0) ?? own[0];
  return [
    prose(
      md`${counted(subcommands.length, "subcommand")} in ${counted(files, "file")}, such as ${
        code(name)
      } (${framework}).`,
    ),
    records("places", [
      { how: "declared", cite },
      ...flags.slice(0, 1).map(({ names, cite }) => ({ how: "given a flag", flag: names.join(" "), cite })),
      ...handler ? [{ how: "handled", by: handler.name, cite: citeSymbol(handler) }] : [],
    ]),
  ];
}

function modelRecipe({ models }: Codebase): Block[] {
  if (models.length === 0) return [];
  const { path, own: [{ name, framework, cite }], files } = fullestFile(models);
  return [
    prose(
      md`${counted(models.length, "model")} in ${counted(files, "file")}, such as ${code(name)} (${framework}) in ${
        code(path)
      }.`,
      cite,
    ),
  ];
}

function mentionBlocks(name: string, mentions: readonly Mention[], omissions: Omissions): Block[] {
  return omissions.leading(
    "named_in",
    mentions.map((mention) => ({ ...mention })),
    MOST_MENTIONS,
    `files that name ${name}`,
  );
}

function folderRecipe(
  { parent, siblings, files, model }: FolderFamily,
  codebase: Codebase,
  omissions: Omissions,
): Block[] {
  return [
    prose(
      md`${siblings} folders match ${code(joinPath(parent, "<name>"))}. ${
        code(model)
      } has each file that most of them have.`,
    ),
    records(
      "files",
      files.map(({ shape, count, example }) => ({ file: shape, folders_with_it: count, cite: citeFile(example) })),
    ),
    ...mentionBlocks(model, mentionsOfFolder(codebase, model), omissions),
  ];
}

function typeRecipe({ base, siblings, model, methods, mentions }: TypeFamily, omissions: Omissions): Block[] {
  const defining = methods.length > 0 ? md`, which defines ${listed(methods, MOST_METHODS)}` : "";
  return [
    prose(
      md`${siblings} types implement ${code(base.qualifiedName)}, such as ${code(model.qualifiedName)}${defining}.`,
      citeSymbol(base),
      citeSymbol(model),
    ),
    ...mentionBlocks(model.name, mentions, omissions),
  ];
}

function testRecipe(codebase: Codebase): Block[] {
  const pairs = testPairs(codebase);
  const recipes = sortedBy(Map.groupBy(testFiles(codebase), ({ language }) => language!), ([, it]) => -it.length)
    .flatMap(([language, tests]) => {
      const product = productFiles(codebase).filter((file) => file.language === language);
      if (product.length === 0) return [];
      const own = pairs.filter(({ test }) => test.language === language);
      const candidates = sortedBy(own.length > 0 ? own.map(({ test }) => test) : tests, ({ lines }) => lines);
      const model = candidates[Math.floor(candidates.length / 2)];
      const subject = own.find(({ test }) => test === model)?.subject;
      const habits = testHabits(tests, product).map((habit) =>
        md`${habit.topic}: ${habit.usual.includes("*") ? code(habit.usual) : habit.usual} (${consistencyOf(habit)}%)`
      );
      const imports = codebase.externalImports.filter(({ from, isStandard, name }) =>
        from === model.path && (!isStandard || /test|assert/.test(name))
      );
      const places: Row[] = [
        {
          how: "a file of middling size",
          imports: sortedSet(imports.map(({ name }) => name)).slice(0, MOST_METHODS),
          cite: citeFile(model),
        },
        ...subject ? [{ how: "the file that it is named after", cite: citeLine(subject.path, 1) }] : [],
      ];
      return [
        prose(
          md`${joined([`${counted(tests.length, `${language} file`)} of tests and their helpers`, ...habits], "; ")}.`,
        ),
        records("places", places),
      ];
    });
  const commands = distinctBy(
    mainCommands(codebase).filter(({ purpose }) => purpose === "test"),
    ({ command }) => command,
  );
  return recipes.length > 0 ? [...recipes, records("commands", commands.map(commandRow))] : [];
}
