/** What a web framework tells the shared tracer: which of its names make a router, and what a router's methods mean. */

import type { Expr } from "../../languages/expr.ts";
import type { Unit } from "../../link/units.ts";
import type { Router } from "./router.ts";
import type { Invocation, Term } from "./term.ts";
import type { Tracer } from "./tracer.ts";

/** An `application` answers at the root unless it is mounted. Where a `part` answers is known only from its mounts. */
export type RouterKind = "application" | "part";

/** Records what a method does to its router, and gives the router that it returns, if any. */
export type RouterMethod = (router: Router, call: Invocation) => Router | void;

export interface Framework {
  name: string;
  /** As the snapshot names them. */
  languages: readonly string[];
  /** Matches the start of the imports that bring it in. */
  modules?: RegExp;
  /** Its package's name, by which its own repository is known. */
  package?: string;
  /** For a framework that is in scope without an import: whether the file shows that it is in use. */
  isImplied?(unit: Unit): boolean;
  /** Its functions and classes, by the name that follows the module; `""` is the module itself. */
  functions?: Readonly<Record<string, (call: Invocation) => Router | void>>;
  /** The types that tell a router whose origin cannot be traced. */
  types?: Readonly<Record<string, RouterKind>>;
  methods?: Readonly<Record<string, RouterMethod>>;
  /** The router that a function's result amounts to, given its declared type, where that is not a router itself. */
  returned?(result: Term, type: Expr): Router | undefined;
  /** The definition behind one of its settings, such as `django.conf.settings.PREFIX`. */
  setting?(name: string, tracer: Tracer): Term | undefined;
  /** Finds the routes that are not made by calling a router: annotations, tables, file names. */
  scan?(units: readonly Unit[], tracer: Tracer): void;
  /** Which of a router's routes a middleware guards, by when they are added. The default is `later`. */
  guards?: "later" | "earlier" | "all";
  /** How a path continues a prefix. The default is `joinSegments`. */
  join?(prefix: string, path: string): string;
}

/** The methods that routers commonly have a function for. */
export const HTTP_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "CONNECT"];

/** A table with an entry for each HTTP method, under the name that `spell` gives it. */
export function perMethod<T>(spell: (method: string) => string, entry: (method: string) => T): Record<string, T> {
  return Object.fromEntries(HTTP_METHODS.map((method) => [spell(method), entry(method)]));
}

/** `get`. */
export function lowerCase(method: string): string {
  return method.toLowerCase();
}

/** `Get`. */
export function titleCase(method: string): string {
  return method[0] + method.slice(1).toLowerCase();
}

/** The entry of a table that is keyed by names from the codebase, which may be `constructor` or `toString`. */
export function entryOf<T>(table: Readonly<Record<string, T>> | undefined, name: string | undefined): T | undefined {
  return table && name !== undefined && Object.hasOwn(table, name) ? table[name] : undefined;
}

/** Joins with one slash. A path of `/` adds a final slash to the prefix. */
export function joinKeepingSlash(prefix: string, path: string): string {
  if (prefix === "" || path === "") return prefix + path;
  return `${prefix.replace(/\/$/, "")}/${path.replace(/^\//, "")}`;
}

/** Joins with one slash. A path of `/` is the prefix itself. */
export function joinSegments(prefix: string, path: string): string {
  return joinKeepingSlash(prefix, path === "/" ? "" : path);
}
