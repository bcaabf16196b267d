import type { Cite } from "../../base/cite.ts";
import type { SnapshotFile } from "../../files/types.ts";
import type { Package } from "../../manifests/types.ts";

/** Product code ships, with the generated code that it uses. Tooling builds it. `other` stands in where there is none. */
export type ModuleKind = "product" | "generated" | "tooling" | "other";

/** What a module's own README, package documentation or manifest says that it is for. */
export interface ModulePurpose {
  text: string;
  cite: Cite;
}

/** What a maintainer would call one part of the code: a package, or a folder of a large source root. */
export interface Module {
  /** `src--parser`: safe as a file name, and unique even where case does not count. */
  id: string;
  /** Its folder; `""` for the root. Other modules may lie below it. */
  root: string;
  /** Its folder, or `.` for the root. */
  name: string;
  kind: ModuleKind;
  /** The nearest package around it. */
  package?: Package;
  purpose?: ModulePurpose;
  /** Its code, by path. Tests, examples and empty files are not among them. */
  files: SnapshotFile[];
}

/** How an import binds: when the importer loads, only when some code runs, or only for the type checker. */
export type Binding = "load" | "deferred" | "type-only";

/** All imports from one module into another. */
export interface ModuleEdge {
  from: Module;
  to: Module;
  imports: number;
  /** The strongest among them. */
  binding: Binding;
  /** The first import that binds so. */
  cite: Cite;
}

/** The modules of a codebase and the imports between them. */
export interface ModuleMap {
  /** By id. */
  all: Module[];
  /** The module of a file, or of the folder that an import names. */
  moduleOf(path: string): Module | undefined;
  /** By importer, then imported. */
  edges: ModuleEdge[];
  edgesFrom(module: Module): ModuleEdge[];
  edgesTo(module: Module): ModuleEdge[];
}
