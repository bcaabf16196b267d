import { folderOf, nameOf, withoutExtension } from "../../base/paths.ts";
import { type Element, readXml } from "../../text/data/xml.ts";
import { packageAt } from "../package.ts";
import type { CatalogFacts, Defaults, Dependency, Tool } from "../types.ts";

/** Reads a project file, `Directory.Build.props` or `Directory.Packages.props`. Conditions are not evaluated. */
export function catalog(path: string, text: string): CatalogFacts {
  const project = readXml(path, text);
  const property = (name: string) => project.cited("PropertyGroup", name);
  const referenced = ["PackageReference", "GlobalPackageReference"].flatMap((item) => packagesOf(project, item));
  const defaults: Defaults = {
    version: property("Version") ?? property("VersionPrefix"),
    description: property("Description"),
    license: property("PackageLicenseExpression"),
    versions: packagesOf(project, "PackageVersion"),
    dependencies: [
      ...frameworksOf(project),
      ...referenced,
      ...project.all("ItemGroup", "ProjectReference").flatMap(localDependency),
    ],
    properties: propertiesOf(project),
  };
  if (path.endsWith(".props")) return { defaults, tools: toolsOf(project) };
  return {
    package: packageAt("nuget", path, {
      name: property("PackageId") ?? { value: withoutExtension(nameOf(path)), cite: project.head },
      isPrivate: property("IsPackable")?.value.toLowerCase() === "false",
      sharedImports: project.all("ItemGroup", "Using").filter((item) => item.attribute("Alias") === undefined)
        .flatMap((item) => item.attribute("Include") ?? []),
      manager: { name: "dotnet", folder: folderOf(path), cite: project.head },
    }),
    defaults,
    tools: toolsOf(project),
  };
}

function packagesOf(project: Element, item: string): Dependency[] {
  return project.all("ItemGroup", item).flatMap((element) => {
    const field = (name: string) => element.attribute(name) ?? element.cited(name)?.value;
    const name = element.attribute("Include");
    const isTool = item === "GlobalPackageReference" || field("PrivateAssets")?.toLowerCase() === "all";
    const declared = field("VersionOverride") ?? field("Version");
    return name ? { name, declared, scope: isTool ? "build" : "runtime", cite: element.cite } : [];
  });
}

function localDependency(element: Element): Dependency[] {
  const path = element.attribute("Include")?.replaceAll("\\", "/");
  return path ? [{ name: withoutExtension(nameOf(path)), scope: "runtime", isLocal: true, cite: element.cite }] : [];
}

/** A property with several values depends on a condition, so it is left unknown. */
function propertiesOf(project: Element): [string, string][] {
  const byName = Map.groupBy(project.all("PropertyGroup").flatMap(({ children }) => children), ({ name }) => name);
  return [...byName].filter(([, all]) => all.every(({ text }) => text === all[0].text))
    .map(([name, [{ text }]]) => [name, text]);
}

/** An SDK other than the plain one brings a framework with it, as a framework reference does. */
function frameworksOf(project: Element): Dependency[] {
  return [project, ...project.all("ItemGroup", "FrameworkReference")].flatMap((element) => {
    const [name, declared] = (element.attribute("Sdk") ?? element.attribute("Include") ?? "").split("/");
    return name && name !== "Microsoft.NET.Sdk" ? { name, declared, scope: "platform", cite: element.head } : [];
  });
}

function toolsOf(project: Element): Tool[] {
  const targets = ["TargetFramework", "TargetFrameworks"].flatMap((name) => project.all("PropertyGroup", name));
  return targets.flatMap(({ text, cite }) =>
    text.split(";").flatMap((target) => /^net(?:coreapp)?(\d+\.\d+)/.exec(target.trim())?.[1] ?? [])
      .map((version) => ({ name: "dotnet", version, cite }))
  );
}
