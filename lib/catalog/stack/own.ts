import type { Codebase } from "../../codebase/types.ts";
import type { SnapshotFile } from "../../snapshot/types.ts";
import type { Catalog } from "../types.ts";

/** What the stack is read from. */
export type StackSource = Pick<Codebase, "catalog" | "snapshot">;

/** Whether a file belongs to the project itself, not to one of its tests, fixtures, examples or benchmarks. */
export function isOwn(file: SnapshotFile | undefined): boolean {
  return file !== undefined && file.role !== "test" && file.role !== "example" && file.purpose !== "benchmark";
}

/** The catalog without what the manifests of tests, fixtures, examples and benchmarks say. */
export function ownCatalog({ catalog, snapshot }: StackSource): Catalog {
  const isOwnPath = (path: string) => isOwn(snapshot.files.get(path));
  return {
    packages: catalog.packages.filter(({ manifest }) => isOwnPath(manifest)),
    workspaces: catalog.workspaces.filter(({ cite }) => isOwnPath(cite.path)),
    tasks: catalog.tasks.filter(({ cite }) => isOwnPath(cite.path)),
    tools: catalog.tools.filter(({ cite }) => isOwnPath(cite.path)),
    files: catalog.files.filter(isOwnPath),
  };
}

/** How many folders lie between the root and `folder`, itself included. */
export function depthOf(folder: string): number {
  return folder === "" ? 0 : folder.split("/").length;
}
