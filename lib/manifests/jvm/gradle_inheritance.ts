import { folderOf, foldersAbove, nameOf } from "../../base/paths.ts";
import type { FactsByPath, Inheritance } from "../types.ts";
import { expanded } from "../variables.ts";

const VARIABLE =
  /\$\{(?:(?:rootProject|project)\.)?(?:ext\.)?([\w.]{1,100}?)(?:\.get\(\))?\}|\$(\w+)|\$\{property\("([\w.]+)"\)\}/g;

/** Gives a Gradle project the version catalogs and variables of its own folder and those above. The nearest stands. */
export function gradleInheritance(facts: FactsByPath): Inheritance {
  const handing = [...facts].filter(([path, { defaults }]) => defaults && /gradle|\.versions\./.test(nameOf(path)));
  const byFolder = Map.groupBy(handing, ([path]) => folderOf(path.endsWith(".toml") ? folderOf(path) : path));
  return (pkg) => {
    const around = [pkg.root, ...foldersAbove(pkg.root)].toReversed()
      .flatMap((folder) => byFolder.get(folder) ?? []).map(([, { defaults }]) => defaults!);
    const variables = new Map(around.flatMap(({ properties = [] }) => properties));
    const listed = new Map(around.flatMap(({ versions }) => [...Map.groupBy(versions, ({ alias }) => alias)]));
    const dependencies = pkg.dependencies.flatMap(({ alias, ...own }) =>
      listed.get(alias)?.map(({ name, declared }) => ({ ...own, name, declared })) ?? {
        ...own,
        name: expanded(own.name, VARIABLE, variables),
        declared: own.declared && expanded(own.declared, VARIABLE, variables),
      }
    );
    return { ...pkg, dependencies };
  };
}
