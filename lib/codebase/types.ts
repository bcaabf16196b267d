import type { Cite, Problem } from "../base/cite.ts";
import type { Catalog, Ecosystem, Package } from "../catalog/types.ts";
import type { FileFacts } from "../facts/types.ts";
import type { CodeFacts, SymbolKind, Visibility } from "../languages/facts.ts";
import type { Snapshot } from "../snapshot/types.ts";
import type { CliCommand } from "./cli/types.ts";
import type { EnvVariable } from "./environment/types.ts";
import type { DataModel } from "./models/types.ts";
import type { Quality } from "./quality/types.ts";
import type { Route } from "./routes/types.ts";

/** A definition that is not local to a function. */
export interface CodeSymbol {
  /** The canonical pointer, `path::Qualified.name`, with a suffix where several definitions share that. */
  id: string;
  path: string;
  name: string;
  /** `Box.open`. */
  qualifiedName: string;
  kind: SymbolKind;
  start: number;
  end: number;
  signature: string;
  /** The first sentence of its documentation. */
  doc?: string;
  /** As declared: `public` here means exported from its file, or a public member. */
  visibility: Visibility;
  /** Reachable by a user of the package. */
  isPublic: boolean;
  /** Only tests compile it, though its file may be product code. */
  isTest?: boolean;
  /** The type or namespace that it is a member of, which may stand in another file. */
  owner?: CodeSymbol;
  members: CodeSymbol[];
  /** The types in the codebase that it takes members from, nearest first. */
  ancestors: CodeSymbol[];
}

/** An import of something inside the codebase. */
export interface ImportEdge {
  from: string;
  /** A file, or the folder of a package where the language imports whole packages (`.` for the root). */
  to: string;
  line: number;
  /** Only types are imported, so nothing is loaded at run time. */
  typeOnly: boolean;
  /** Loaded on demand: `import()`, or an import inside a function. */
  deferred: boolean;
  /** Only tests compile it, though its file may be product code. */
  isTest?: boolean;
}

/** An import of something outside the codebase. */
export interface ExternalImport {
  from: string;
  line: number;
  ecosystem: Ecosystem;
  /** As imported: the npm package, the dotted Python module, the Go import path. */
  name: string;
  /** Part of the language's standard library or runtime. */
  isStandard: boolean;
  /** Only tests compile it, though its file may be product code. */
  isTest?: boolean;
}

/**
 * `high`: scopes, imports and types leave one target. `medium`: the target is one of several that the value may be, or
 * is reached through a variable that holds it.
 */
export type Confidence = "high" | "medium";

/** A place where one piece of code refers to a definition. */
export interface Reference {
  path: string;
  /** The line of the name that refers. */
  line: number;
  /** The definition that it stands in; missing at the top level of a file. */
  from?: CodeSymbol;
  to: CodeSymbol;
  confidence: Confidence;
}

/** `injection` is FastAPI's `Depends(…)`, and `fixture` a parameter that pytest fills. */
export type UseKind = "callback" | "decorator" | "fixture" | "injection" | "jsx" | "type" | "value";

/** A reference that is not a call. Each definition's first use of a target stands for its others of that kind. */
export interface Use extends Reference {
  kind: UseKind;
}

/** How one type derives from another, or one method stands in for another when calls are dispatched. */
export interface Relation {
  kind: "extends" | "implements" | "embeds" | "includes" | "overrides";
  from: CodeSymbol;
  to: CodeSymbol;
}

/** A call whose target may be in the codebase, but could not be worked out. */
export interface UnresolvedCall {
  path: string;
  line: number;
  name: string;
}

/** One name that an entry point offers. */
export interface PublicName {
  name: string;
  /** Its definitions (several for overloads). Empty when it is a module or comes from outside the codebase. */
  symbols: CodeSymbol[];
  /** The module or outside package that it stands for, when it has no symbols. */
  origin?: string;
  /** Where it is exported. */
  cite: Cite;
}

/** Something that users import (`hono/cors`, `flask`, a Go package) or run. */
export interface EntryPoint {
  kind: "library" | "command";
  /** What the user types. */
  name: string;
  /** The source file behind it; for a Go library, the file with the package's documentation or else its first. */
  path: string;
  package?: Package;
  /** The function that a command starts in. */
  symbol?: CodeSymbol;
  /** What a library entry exports, by name. */
  names: PublicName[];
  /** Where it is declared. */
  cite: Cite;
}

/** The linked model that every page, answer and report is drawn from. All lists are in a fixed order. */
export interface Codebase {
  /** From the root manifest, else the folder. */
  name: string;
  snapshot: Snapshot;
  /** By path, for each text file. */
  facts: ReadonlyMap<string, FileFacts>;
  catalog: Catalog;
  /** By path, then line. */
  symbols: CodeSymbol[];
  symbolsIn(path: string): CodeSymbol[];
  imports: ImportEdge[];
  externalImports: ExternalImport[];
  /** Imports that should name something in the codebase, and do not. */
  unresolvedImports: Problem[];
  /** The files that an import edge's `to` stands for. */
  filesAt(target: string): string[];
  /** To the statically declared target: the class for a construction, the interface's method for a call through one. */
  calls: Reference[];
  unresolvedCalls: UnresolvedCall[];
  uses: Use[];
  relations: Relation[];
  /** Those of product code and tooling; not of tests, fixtures or examples. */
  entryPoints: EntryPoint[];
  /** By path, then method. */
  routes: Route[];
  /** By name. */
  env: EnvVariable[];
  /** Reads of an environment variable whose name is only known at run time. */
  dynamicEnv: Cite[];
  /** By name. Not those of tests and examples. */
  cliCommands: CliCommand[];
  /** By name. Not those of tests and examples. */
  models: DataModel[];
  /** Errors, logging, known APIs and test cases. Only pages need them, so they are found when first asked for. */
  quality(): Quality;
  /** Files that were read only in part. */
  problems: Problem[];
}

/** The part of a codebase that questions about definitions and references need. The cache holds a copy of it. */
export interface Graph extends
  Pick<
    Codebase,
    "snapshot" | "symbols" | "symbolsIn" | "imports" | "calls" | "unresolvedCalls" | "uses" | "relations" | "routes"
  > {
  facts: ReadonlyMap<string, Pick<FileFacts, "injections"> & { code?: Pick<CodeFacts, "doc"> }>;
  env: Pick<EnvVariable, "name" | "required" | "cite">[];
}

/** Cites a definition. */
export function citeSymbol({ path, start, end, name }: CodeSymbol): Cite {
  return name === "default" ? { path, start, end } : { path, start, end, symbol: name };
}
