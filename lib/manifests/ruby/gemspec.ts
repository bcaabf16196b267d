import type { Cited } from "../../base/cite.ts";
import { folderOf, joinPath, nameOf, withoutExtension } from "../../base/paths.ts";
import { packageAt } from "../package.ts";
import type { Statement } from "../readers/statements.ts";
import type { CatalogFacts, Dependency } from "../types.ts";
import { namesIn, readRubyStatements, requirementsIn } from "./blocks.ts";

const SETTING = /^\w+\.(\w+)\s*(?:=|<<)\s*(.*)/;
const DEPENDENCY = /^\w+\.add_(runtime_|development_)?dependency[ (]\s*(?:["']|%q<)([\w.-]+)["'>]/;

/** Reads the literal settings of a gemspec, which is never run. A gem is named as its file, unless it says otherwise. */
export function catalog(path: string, text: string): CatalogFacts {
  const statements = readRubyStatements(path, text);
  const opening = statements.find(({ text }) => text.includes("Gem::Specification.new"));
  if (!opening) return {};
  const settings = new Map(statements.flatMap(({ text, cite }) => {
    const [, key, value] = SETTING.exec(text) ?? [];
    return key ? [[key, { value, cite }] as const] : [];
  }));
  const literal = (key: string) => literalOf(settings.get(key));
  const executables = settings.get("executables"), ruby = settings.get("required_ruby_version");
  return {
    package: packageAt("gem", path, {
      name: literal("name") ?? { value: withoutExtension(nameOf(path)), cite: opening.cite },
      version: literal("version"),
      description: literal("summary") ?? literal("description"),
      license: literal("license") ?? literal("licenses"),
      entries: executables && /^(?:%w|\[|["'])/.test(executables.value)
        ? namesIn(executables.value).map((name) => {
          const targets = [joinPath(literal("bindir")?.value ?? "bin", name)];
          return { kind: "command", name, targets, cite: executables.cite };
        })
        : [],
      sourceRoots: namesIn(settings.get("require_paths")?.value ?? '"lib"'),
      dependencies: statements.flatMap(dependencyOf),
      manager: { name: "bundler", folder: folderOf(path), cite: opening.cite },
    }),
    tools: ruby ? [{ name: "ruby", version: requirementsIn(ruby.value), cite: ruby.cite }] : [],
  };
}

function literalOf(setting: Cited<string> | undefined): Cited<string> | undefined {
  const value = setting && /^\[?(?:"([^"#]+)"|'([^']+)'|%q\{([^}]+)\})\]?(?:\.freeze)?$/.exec(setting.value);
  return value ? { value: value[1] ?? value[2] ?? value[3], cite: setting.cite } : undefined;
}

function dependencyOf({ text, cite }: Statement): Dependency[] {
  const [, kind, name] = DEPENDENCY.exec(text) ?? [];
  return name
    ? [{ name, declared: requirementsIn(text), scope: kind === "development_" ? "dev" : "runtime", cite }]
    : [];
}
