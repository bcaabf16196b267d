import { citeLine } from "../../base/cite.ts";
import { folderOf } from "../../base/paths.ts";
import { packageAt } from "../package.ts";
import { labelled, readStatements, type Statement, stringsIn, withoutComments } from "../readers/statements.ts";
import type { CatalogFacts, Dependency, Report, Task, Tool } from "../types.ts";

const CONFIGURATION = /^(?:add\(\s*)?"?([a-zA-Z]\w*)"?\s*[\s(,]\s*([^\s=][^]*)/;
const NOT_CONFIGURATIONS = new Set(["if", "else", "for", "when", "val", "var", "def", "components", "modules"]);
const ACCESSOR = /(?<![\w.${])(?!projects\.)\w*[lL]ibs(?:\.\w+)+/;
const ASSIGNMENT = /^(?:(?:def|val|var) +|(?:project\.)?ext\.)?(\w+)\s*=\s*["']([^"']*)["']$/;
const EXTRA = /^(?:extra\[|(?:extra\.)?set\()["']([\w.]+)["'](?:\]\s*=|,)\s*["']([^"']*)["']\)?$/;
const JAVA =
  /(?:JavaLanguageVersion\.of\(|jvmToolchain\(|\bsourceCompatibility\s*=?\s?(?:JavaVersion\.VERSION_|["'])?)(\d[\d._]*)/;
const TASK = /^(?:task\s+(\w+)|tasks\.(?:register|create)(?:<[\w.]+>)?\s*\(\s*["']([\w-]+)["'])/;

/** The first pattern that matches a configuration gives its scope. */
const SCOPES: [RegExp, string][] = [
  [/test/i, "test"],
  [/^(?:classpath|kapt|ksp|annotationProcessor)/, "build"],
  [/compileOnly/i, "provided"],
  [/^(?:api|implementation|compile|runtime|runtimeOnly)$/, "runtime"],
];

/** Reads the literal declarations of `build.gradle` and `build.gradle.kts`, which are never run. */
export function catalog(path: string, text: string, report: Report): CatalogFacts {
  const statements = readStatements(path, withoutComments(text));
  const inBlock = (head: RegExp) => statements.filter(({ within }) => head.test(within.at(-1)?.text ?? ""));
  const version = statements.find(({ text, within }) =>
    within.length === 0 && ASSIGNMENT.exec(text)?.[1] === "version"
  );
  return {
    package: packageAt("maven", path, {
      version: version && { value: stringsIn(version.text)[0], cite: version.cite },
      dependencies: [
        ...inBlock(/^plugins$/).flatMap(pluginOf),
        ...inBlock(/(?:^|\.)dependencies$/).flatMap((statement) => dependenciesOf(statement, report)),
      ],
      manager: { name: "gradle", folder: folderOf(path), cite: citeLine(path, 1) },
    }),
    defaults: {
      versions: [],
      properties: statements.flatMap(({ text }): [string, string][] => {
        const [, name, value] = ASSIGNMENT.exec(text) ?? EXTRA.exec(text) ?? [];
        return name ? [[name, value]] : [];
      }),
    },
    tasks: statements.flatMap(taskOf),
    tools: statements.flatMap(javaVersion),
  };
}

function pluginOf({ text, cite }: Statement): Dependency[] {
  const accessor = ACCESSOR.exec(text)?.[0];
  if (text.startsWith("alias") && accessor) return [{ alias: accessor, name: accessor, scope: "plugin", cite }];
  const [id, declared] = stringsIn(text);
  const name = text.startsWith("kotlin") ? `org.jetbrains.kotlin.${id}` : id;
  // Plugins without a dot in their name come with Gradle.
  return id && name.includes(".") ? [{ name, declared, scope: "plugin", cite }] : [];
}

function dependenciesOf({ text, within, cite }: Statement, report: Report): Dependency[] {
  const [, configuration, notation] = CONFIGURATION.exec(text) ?? [];
  if (!configuration || NOT_CONFIGURATIONS.has(configuration)) return [];
  // In a multiplatform build, the source set says what a dependency is for.
  const isInTestSet = within.some((head) => /[a-z]Test\b/.test(head.text));
  const usual = isInTestSet ? "test" : SCOPES.find(([pattern]) => pattern.test(configuration))?.[1] ?? configuration;
  const scope = /^(?:enforcedP|p)latform\b/.test(notation) ? "platform" : usual;
  const found = notationsIn(notation);
  if (!found) report(cite.start, "a dependency is computed, so it is unknown");
  return (found ?? []).map((named) => ({ ...named, scope, cite }));
}

function notationsIn(notation: string): Omit<Dependency, "scope" | "cite">[] | undefined {
  const strings = stringsIn(notation);
  const project = /\bprojects\.([\w.]+)/.exec(notation)?.[1].replaceAll(".", ":");
  if (project) return [{ name: `:${project}`, isLocal: true }];
  if (/\bproject\s*\(/.test(notation)) return strings.slice(0, 1).map((name) => ({ name, isLocal: true }));
  if (/^(?:files|fileTree|gradle[A-Z]\w+|localGroovy)\b/.test(notation)) return [];
  if (/^kotlin\s*\(/.test(notation)) {
    return [{ name: `org.jetbrains.kotlin:kotlin-${strings[0]}`, declared: strings[1] }];
  }
  const group = labelled(notation, "group"), artifact = labelled(notation, "name");
  if (group && artifact) return [{ name: `${group}:${artifact}`, declared: labelled(notation, "version") }];
  const coordinates = strings.map((string) => string.split(":")).filter((parts) => parts.length > 1);
  if (coordinates.length > 0) {
    return coordinates.map(([group, name, declared]) => ({ name: `${group}:${name}`, declared }));
  }
  const accessor = ACCESSOR.exec(notation)?.[0].replace(/\.get$/, "");
  return accessor ? [{ alias: accessor, name: accessor }] : undefined;
}

function taskOf({ text, within, cite }: Statement): Task[] {
  const [, groovy, registered] = (within.length === 0 && TASK.exec(text)) || [];
  const name = groovy ?? registered;
  return name ? [{ runner: "gradle", name, folder: folderOf(cite.path), cite }] : [];
}

function javaVersion({ text, cite }: Statement): Tool[] {
  const version = JAVA.exec(text)?.[1].replace("_", ".");
  return version ? [{ name: "java", version, cite }] : [];
}
