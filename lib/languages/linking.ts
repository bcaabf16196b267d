/** What a language tells the shared linker: where its imports lead, which names need none, and what its users see. */

import type { Cite } from "../base/cite.ts";
import type { Snapshot } from "../files/types.ts";
import type { Catalog, Ecosystem, Package } from "../manifests/types.ts";
import type { ExprOf, Sort } from "./expr.ts";
import type { CodeFacts, Import } from "./facts.ts";

/** Whatever an import can name: a file, a package of files, a namespace. Its members are its files' top-level names. */
export interface Namespace {
  /** What an import edge points at. Without it, edges point at the files that define the imported names. */
  target?: string;
  /** The name that an import binds when it gives none. */
  name?: string;
  files: readonly string[];
  /** The definitions of a file that it holds, by index, when those are not simply the ones at the top level. */
  definitionsIn?(path: string): readonly number[];
  /** It is seen from another module, to which only what is public shows. */
  showsOnlyPublic?: boolean;
  /** A module or package inside it. */
  child?(name: string): Namespace | undefined;
  /** The definition that declares it. */
  declaration?: Place;
  /** What a name means in it, and the names that users can take from it, when the rules do their own `lookUp`. */
  find?(name: string, sort?: Sort): Meaning | undefined;
  offered?(): Map<string, Cite>;
}

/** A definition, by its index in its file. */
export interface Place {
  path: string;
  index: number;
}

/** What a language's own lookup finds for a name. */
export type Meaning =
  | { is: "definitions"; places: readonly Place[] }
  | { is: "namespace"; namespace: Namespace }
  | { is: "external"; name: string }
  | { is: "unknown" };

export type Resolution =
  | { is: "namespace"; namespace: Namespace }
  /**
   * `name` is the package as a manifest would list it, or the nearest that the import tells. `binds` is the name that
   * the import binds when it gives none.
   */
  | { is: "external"; name: string; isStandard: boolean; binds?: string }
  /** It should be in the codebase, and is not. */
  | { is: "missing" }
  /** Nothing that a dependency could be drawn to: a URL, a bundler's virtual module. */
  | { is: "opaque" };

/** A way into the codebase. The linker traces what a library offers from its namespace. */
export interface DeclaredEntryPoint {
  kind: "library" | "command";
  name: string;
  path: string;
  package?: Package;
  /** What a library's users import. */
  namespace?: Namespace;
  /** The qualified name, in `path`, of the function that a command starts in. */
  start?: string;
  cite: Cite;
}

export interface LinkContext {
  snapshot: Snapshot;
  catalog: Catalog;
  /** The outlines of the files that these rules are for, by path in code point order. Each is loaded on first use. */
  sources: ReadonlyMap<string, CodeFacts>;
  /** Reads a file that configures linking. Any change to one that was read links the whole family again. */
  settings: { text(path: string): string | undefined; code(path: string): CodeFacts };
}

/** Languages that are linked together, and can import one another. */
export interface Family {
  name: string;
  rules(context: LinkContext): LinkRules;
  /**
   * What the rules read of one outline to tell where other files' imports lead and what those see. A change to it links
   * the whole family again. Definitions that are only ever looked up by their own name need not be part of it.
   */
  scopeOf(outline: CodeFacts): unknown;
}

/** How an outside generic type holds its arguments. A `pointer` has the members of what it points at. */
export type Wrapper = "pointer" | "list" | "map";

/** What a method of a built-in collection gives. */
export type CollectionResult = "element" | "optional element" | "same" | "values" | "entries" | "keys" | "items";

/** What choosing among overloads needs to know of a language's own types. All go by their last name. */
export interface BuiltinTypes {
  /** The type of a string, number, character or boolean constant. */
  ofConstant(constant: ExprOf<"text" | "literal">): string | undefined;
  /** Each type that nothing derives from, with those that it converts to, the nearest first. */
  conversions: ReadonlyMap<string, readonly string[]>;
  /** Other spellings of those types. */
  synonyms: ReadonlyMap<string, string>;
  /** Types that a value is passed as only when it is known to be one. */
  exclusive?: ReadonlySet<string>;
  /** The types that every value has. */
  roots: ReadonlySet<string>;
  /** Much used bases, each with all its methods. Any other outside base may have a method of any name. */
  methods?: ReadonlyMap<string, readonly string[]>;
  /** The methods of its collections that pass each element to a function. */
  visitors: ReadonlySet<string>;
}

export interface LinkRules {
  ecosystem: Ecosystem;
  /**
   * What other files can take from a file: only its `exports`; its definitions; or all names at its top level, imported
   * ones too.
   */
  offers: "exports" | "definitions" | "names";
  /** Files use one another without naming them in an import, so each file that one refers to counts as imported. */
  hasImpliedImports?: boolean;
  /** Inside a type, its members are in scope without `this`. */
  hasImplicitSelf?: boolean;
  /** Files add to the types that they see through `ambient`: by declaring them again, or only by extensions. */
  reopensTypes?: "anywhere" | "by extension";
  /** A class and its instances have separate methods, and a bare name is a method of `self` unless it is a constant. */
  hasClassSide?: boolean;
  /** The methods that the language gives to every object. */
  universalMethods?: ReadonlySet<string>;
  /** Calling a type converts a value, and constructs nothing. */
  callingTypeConverts?: boolean;
  /** Functions of one name are distinct, and the arguments choose among them. */
  hasOverloadsByType?: boolean;
  /** The labels of its parameters are part of a function's name. */
  hasArgumentLabels?: boolean;
  /** A call sees only methods: those of implicit receivers, of all bases at once, and then extensions. */
  hasMethodLookup?: boolean;
  builtinTypes?: BuiltinTypes;
  /** A type implements each interface whose methods it has, without saying so. */
  hasStructuralInterfaces?: boolean;
  /** Any value can be taken as the first of two results, as in Go's `value, ok := table[key]`. */
  hasOptionalSecondResult?: boolean;
  /** A loop over a map gives its keys, and not its entries. */
  loopsOverKeys?: boolean;
  /** The methods behind syntax: what `entered` calls, and what makes an instance callable. */
  enterMethods?: readonly string[];
  callMethod?: string;
  /** The method behind `a[i]`. An instance without it is taken for a pointer into an array of its like. */
  indexMethod?: string;
  /** Outside functions whose result, for our purposes, is their first argument: `sync.OnceValue`, `Object.freeze`. */
  passThrough?: RegExp;
  collectionMethods?: Readonly<Record<string, CollectionResult>>;
  /** Outside generic types, by their last name. */
  wrappers?: Readonly<Record<string, Wrapper>>;
  /** The methods that a `pointer` has itself, and that hide those of what it points at. */
  pointerMethods?: Readonly<Record<string, readonly string[]>>;
  /** The type around a value that may be missing, and its members, which hide the value's until that is unwrapped. */
  optional?: { type: string; members: readonly string[] };
  /** What a name that is no local means, in a language whose scopes the shared lookup cannot describe. */
  lookUp?(path: string, within: number | undefined, name: string, sort?: Sort): Meaning;
  resolve(from: string, imported: Import): Resolution;
  /** The namespaces whose names a file sees without importing them, nearest first. */
  ambient?(path: string): readonly Namespace[];
  /** Where declarations and definitions stand apart: the definition that a declaration stands for in the file `from`. */
  definitionOf?(declaration: Place, from: string): Place | undefined;
  /** The folder of the build module that a file is compiled in. */
  projectOf?(path: string): string;
  /** Whether only tests compile a file, by what other files say of it. */
  isTestOnly?(path: string): boolean;
  entries(): DeclaredEntryPoint[];
}
