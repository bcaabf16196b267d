/** Recurring designs in product code. A name may narrow a match, and never makes one. */

import { distinctBy, memoize, memoizeWeakly } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import { folderOf } from "../../base/paths.ts";
import type { Codebase } from "../codebase.ts";
import { prominenceInBulk } from "../prominence.ts";
import * as construction from "./construction.ts";
import * as dispatch from "./dispatch.ts";
import type { Finder, Instance, PatternSites } from "./finder.ts";
import type { FileShapes } from "./shapes.ts";
import { repositories } from "./storage.ts";

/** One way to recognise a pattern. */
interface Detector {
  family: string;
  /** What an instance is, in the singular and the plural. */
  noun: [one: string, many: string];
  /** The structure that was matched, as it follows the plural. */
  evidence: string;
  /** What the parts of an instance are. */
  parts: string;
  /** Code from outside can take part in it. */
  isOpen?: true;
  finder: Finder;
}

export interface Pattern extends Omit<Detector, "finder"> {
  /** Those with the most parts first, then the most prominent. */
  instances: Instance[];
}

const DETECTORS: Detector[] = [
  {
    family: "Interchangeable implementations",
    noun: ["type", "types"],
    evidence: "whose methods at least two other types implement or override",
    parts: "implementations",
    finder: dispatch.implementations,
  },
  {
    family: "Registries",
    noun: ["table", "tables"],
    evidence: "of at least three of the project's functions or types",
    parts: "entries",
    finder: dispatch.tables,
  },
  {
    family: "Registries",
    noun: ["function", "functions"],
    evidence: "keeping an argument in a collection for later use",
    parts: "stores_in",
    isOpen: true,
    finder: dispatch.registrars,
  },
  {
    family: "Registries",
    noun: ["registration function", "registration functions"],
    evidence: "called by at least three files as they load",
    parts: "called_from",
    isOpen: true,
    finder: dispatch.loadTimeRegistrars,
  },
  {
    family: "Middleware",
    noun: ["definition", "definitions"],
    evidence: "guarding a route, passing a request on to the next step, or making a function that does",
    parts: "parts",
    finder: dispatch.middleware,
  },
  {
    family: "Middleware",
    noun: ["wrapper", "wrappers"],
    evidence: "taking a function and returning another that calls it",
    parts: "parts",
    finder: dispatch.wrappers,
  },
  {
    family: "Repositories",
    noun: ["type or file", "types or files"],
    evidence: "given over to the queries for a data model",
    parts: "operations",
    finder: repositories,
  },
  {
    family: "Injection",
    noun: ["provider", "providers"],
    evidence: "that the framework calls on behalf of other code",
    parts: "asked_for_by",
    finder: construction.providers,
  },
  {
    family: "Injection",
    noun: ["constructor", "constructors"],
    evidence: "taking collaborators by interface or from a container",
    parts: "takes",
    finder: construction.injectedTypes,
  },
  {
    family: "Events",
    noun: ["event name", "event names"],
    evidence: "both published and subscribed to",
    parts: "subscribed_in",
    finder: dispatch.namedEvents,
  },
  {
    family: "Events",
    noun: ["signal", "signals"],
    evidence: "held in a variable and sent on",
    parts: "sent_by",
    isOpen: true,
    finder: dispatch.signals,
  },
  {
    family: "Builders and factories",
    noun: ["builder", "builders"],
    evidence: "with at least three methods that return the receiver, and one that finishes",
    parts: "steps",
    finder: construction.builders,
  },
  {
    family: "Builders and factories",
    noun: ["factory", "factories"],
    evidence: "returning one of several types with a common base",
    parts: "makes",
    finder: construction.factories,
  },
  {
    family: "Options",
    noun: ["type of functional options", "types of functional options"],
    evidence: "made as closures and taken in any number",
    parts: "options",
    finder: construction.functionalOptions,
  },
  {
    family: "Options",
    noun: ["type of settings", "types of settings"],
    evidence: "without methods, taken as a parameter",
    parts: "taken_by",
    finder: construction.optionObjects,
  },
];

/** What a file of the product adds to each pattern. */
export function patternSitesIn(file: FileShapes): PatternSites {
  return DETECTORS.map(({ finder }) => finder.inFile?.(file) ?? []);
}

/** What each detector finds, be that nothing. */
export const patternsOf: (codebase: Codebase) => Pattern[] = memoizeWeakly((codebase: Codebase) => {
  const prominence = memoize(({ symbol }: Instance) => symbol ? prominenceInBulk(codebase, symbol) : 0);
  const homeOf = (path: string) => path.endsWith(".go") ? folderOf(path) : path;
  return DETECTORS.map(({ finder, ...detector }, position) => ({
    ...detector,
    // Overloads, and the variants of a type for other builds, count once.
    instances: sortedBy(
      distinctBy(
        finder.gather(codebase.patternSites.flatMap((sites) => sites[position]), codebase),
        ({ name, cite }) => `${name} ${homeOf(cite.path)}`,
      ),
      ({ parts }) => -parts.length,
      (it) => -prominence(it),
      ({ name }) => name,
    ),
  }));
});
