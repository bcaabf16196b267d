/** The tables and columns that a framework declares by calls. */

import type { CodeFacts } from "../../languages/facts.ts";
import { readLaravelMigration } from "./laravel.ts";
import { readRailsSchema } from "./rails.ts";

/** Adds them to the facts of the file, if it is such a one. */
export function readMigration(path: string, source: string, code: CodeFacts): void {
  if (/(?:^|\/)db\/(?:\w+_)?schema\.rb$/.test(path)) readRailsSchema(code);
  else if (/(?:^|\/)migrations\/.*\.php$/i.test(path)) readLaravelMigration(code, source);
}
