import { citeLine } from "../../base/cite.ts";
import { folderOf } from "../../base/paths.ts";
import { packageAt } from "../package.ts";
import { labelled, type Statement } from "../readers/statements.ts";
import type { CatalogFacts, Dependency } from "../types.ts";
import { namesIn, readRubyStatements, requirementsIn } from "./blocks.ts";

/** Reads the literal `gem` lines of a `Gemfile`, which is never run. */
export function catalog(path: string, text: string): CatalogFacts {
  const statements = readRubyStatements(path, text);
  // Those who install a gem get what its gemspec lists, and nothing of its Gemfile.
  const ungrouped = statements.some(({ text }) => /^gemspec\b/.test(text)) ? "dev" : "runtime";
  return {
    package: packageAt("gem", path, {
      dependencies: statements.flatMap((statement) => dependencyOf(statement, ungrouped)),
      manager: { name: "bundler", folder: folderOf(path), cite: citeLine(path, 1) },
    }),
    tools: statements.filter(({ text }) => /^ruby[ (]/.test(text)).flatMap(({ text, cite }) => {
      const version = requirementsIn(text);
      return version ? { name: "ruby", version, cite } : [];
    }),
  };
}

function dependencyOf({ text, within, cite }: Statement, ungrouped: string): Dependency[] {
  const name = /^gem[ (]\s*["']([\w.-]+)["']/.exec(text)?.[1];
  if (!name) return [];
  const option = /\bgroups?(?::|\s*=>)\s*((?:%[wi])?\[[^\]]*\]|[^,]*)/.exec(text)?.[1];
  const blocks = within.filter((head) => /^group\b/.test(head.text)).map((head) => head.text);
  const groups = [...blocks, option ?? ""].flatMap(namesIn).map((group) => group === "development" ? "dev" : group);
  const required = labelled(text, "require");
  return (groups.length > 0 ? groups : [ungrouped]).map((scope) => ({
    name,
    declared: requirementsIn(text) ?? labelled(text, "git") ?? labelled(text, "github"),
    scope,
    isLocal: labelled(text, "path") !== undefined || within.some((head) => /^path\b/.test(head.text)) || undefined,
    provides: required ? [required] : undefined,
    cite,
  }));
}
