import { firstOf } from "../../base/collections.ts";
import { foldersAbove, joinPath } from "../../base/paths.ts";
import type { FactsByPath, Inheritance } from "../types.ts";
import { expanded } from "../variables.ts";

const PROPERTY = /\$\(([\w.-]{1,100})\)/g;

/** Gives a project what the nearest `Directory.Build.props` and `Directory.Packages.props` hand down. */
export function dotnetInheritance(facts: FactsByPath): Inheritance {
  return (pkg) => {
    const nearest = (name: string) =>
      firstOf(foldersAbove(pkg.manifest), (folder) => facts.get(joinPath(folder, name))?.defaults) ?? [];
    const own = facts.get(pkg.manifest)!.defaults!;
    const files = [own, nearest("Directory.Packages.props"), nearest("Directory.Build.props")].flat();
    const properties = new Map(files.toReversed().flatMap(({ properties = [] }) => properties));
    const central = Map.groupBy(files.flatMap(({ versions }) => versions), ({ name }) => name.toLowerCase());
    const field = (key: "version" | "description" | "license") => {
      const cited = firstOf(files, (file) => file[key]);
      return cited && { ...cited, value: expanded(cited.value, PROPERTY, properties) };
    };
    const dependencies = files.flatMap(({ dependencies = [] }) => dependencies).flatMap((one) =>
      (one.declared || one.isLocal ? [one] : central.get(one.name.toLowerCase()) ?? [one])
        .map(({ declared }) => ({ ...one, declared: declared && expanded(declared, PROPERTY, properties) }))
    );
    return {
      ...pkg,
      version: field("version"),
      description: field("description"),
      license: field("license"),
      dependencies,
    };
  };
}
