import { folderOf, joinPath, literalGlob } from "../../base/paths.ts";
import { oneLine } from "../../base/text.ts";
import { type Element, readXml } from "../../text/data/xml.ts";
import { packageAt } from "../package.ts";
import type { CatalogFacts, Defaults, Dependency, PackageWorkspace, Tool } from "../types.ts";
import { expanded } from "../variables.ts";
import { PROPERTY } from "./maven_inheritance.ts";

const JAVA_PROPERTIES = ["java.version", "maven.compiler.release", "maven.compiler.target", "maven.compiler.source"];
const SCOPES = new Map([["compile", "runtime"], ["import", "platform"]]);

/** Reads `pom.xml`. A package and a dependency are named `group:artifact`. Profiles add modules and nothing else. */
export function catalog(path: string, text: string): CatalogFacts {
  const project = readXml(path, text);
  const [parent] = project.all("parent");
  const artifact = project.cited("artifactId"), description = project.cited("description");
  const group = project.cited("groupId") ?? parent?.cited("groupId");
  const name = artifact && { ...artifact, value: group ? `${group.value}:${artifact.value}` : artifact.value };
  const defaults = defaultsOf(path, project);
  const sources = project.cited("build", "sourceDirectory")?.value.replace(/^\$\{(?:project\.)?basedir\}\//, "");
  return {
    package: packageAt("maven", path, {
      name,
      version: project.cited("version") ?? parent?.cited("version"),
      description: description && { ...description, value: oneLine(description.value) },
      license: defaults.license,
      sourceRoots: sources ? [joinPath(sources)] : [],
      dependencies: [
        ...parent ? [dependencyOf(parent, "parent")] : [],
        ...defaults.versions.filter(({ scope }) => scope === "platform"),
        ...project.all("dependencies", "dependency").map((element) => dependencyOf(element)),
        ...project.all("build", "plugins", "plugin").map((element) => dependencyOf(element, "plugin")),
      ],
      manager: { name: "mvn", folder: folderOf(path), cite: artifact?.cite ?? project.head },
    }),
    workspace: workspaceOf(project),
    defaults,
    tools: javaVersion(project, new Map(defaults.properties)),
  };
}

function defaultsOf(path: string, project: Element): Defaults {
  const [parent] = project.all("parent");
  const location = joinPath(folderOf(path), parent?.cited("relativePath")?.value ?? "..");
  const builtIn = ["groupId", "artifactId", "version"].flatMap((key): [string, string][] => {
    const inherited = parent?.cited(key)?.value, own = project.cited(key)?.value ?? inherited;
    return [[`project.${key}`, own], [`project.parent.${key}`, inherited]]
      .filter((pair): pair is [string, string] => pair[1] !== undefined);
  });
  const properties = project.all("properties").flatMap(({ children }) => children);
  return {
    license: project.cited("licenses", "license", "name"),
    versions: [
      ...project.all("dependencyManagement", "dependencies", "dependency").map((element) => dependencyOf(element)),
      ...[...project.all("build", "pluginManagement"), ...project.all("build")]
        .flatMap((holder) => holder.all("plugins", "plugin")).map((element) => dependencyOf(element, "plugin")),
    ],
    properties: [...builtIn, ...properties.map(({ name, text }): [string, string] => [name, text])],
    parent: parent &&
      { path: location.endsWith(".xml") ? location : joinPath(location, "pom.xml"), name: dependencyOf(parent).name },
  };
}

/** The scope stays empty where none is written, as a parent may give it. */
function dependencyOf(element: Element, role?: string): Dependency {
  const field = (name: string) => element.cited(name)?.value;
  const scope = field("scope") ?? (field("optional") === "true" ? "optional" : "");
  return {
    name: `${field("groupId") ?? "org.apache.maven.plugins"}:${field("artifactId") ?? ""}`,
    declared: field("version"),
    scope: role ?? SCOPES.get(scope) ?? scope,
    cite: role === "plugin" ? (element.cited("artifactId") ?? element).cite : element.cite,
  };
}

function workspaceOf(project: Element): PackageWorkspace | undefined {
  const lists = [...project.all("modules"), ...project.all("profiles", "profile", "modules")];
  const members = lists.flatMap((list) => list.all("module"))
    .map(({ text }) => literalGlob(text.endsWith(".xml") ? folderOf(text) : text));
  return lists[0] && { ecosystem: "maven", members, sharedVersions: [], cite: lists[0].cite };
}

function javaVersion(project: Element, properties: ReadonlyMap<string, string>): Tool[] {
  const [found] = JAVA_PROPERTIES.flatMap((name) => project.cited("properties", name) ?? []);
  const version = found && expanded(found.value, PROPERTY, properties);
  return version && !version.includes("$") ? [{ name: "java", version, cite: found.cite }] : [];
}
