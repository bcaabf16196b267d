/** The code graph as JSON. Programs depend on this shape: fields may be added, never changed or removed. */

import { type Access, accessOf } from "../../analyses/access/mod.ts";
import type { Codebase } from "../../analyses/codebase.ts";
import { type RouteRecord, routeRecord } from "../../analyses/routes/record.ts";
import { formatRange } from "../../base/cite.ts";
import type { Reference } from "../../link/graph.ts";
import {
  type CommandRecord,
  commandRecord,
  type EnvRecord,
  envRecord,
  type ModelRecord,
  modelRecord,
} from "./interfaces.ts";
import type { Network } from "./network.ts";
import { firstUses } from "./first_uses.ts";

export interface GraphDocument {
  version: 1;
  files: { path: string; language: string | null; role: string }[];
  symbols: {
    id: string;
    path: string;
    name: string;
    kind: string;
    start: number;
    end: number;
    signature: string;
    doc?: string;
    public: boolean;
  }[];
  imports: { from: string; to: string; line: number }[];
  calls: ReferenceRecord[];
  uses: (ReferenceRecord & { kind: string })[];
  relations: { kind: string; from: string; to: string }[];
  routes: (RouteRecord & AccessRecord)[];
  /** `route` is an index into `routes`. */
  requests: { path: string; line: number; from: string; route: number; confidence: string }[];
  env: EnvRecord[];
  dynamic_env: string[];
  commands: CommandRecord[];
  models: ModelRecord[];
  unresolved: { imports: number; calls: number };
  /** Only when a level is asked for. */
  graph?: Network;
}

/** `from` is a symbol's id, or the file's path for code at its top level. */
interface ReferenceRecord {
  path: string;
  line: number;
  from: string;
  to: string;
  confidence: string;
}

interface AccessRecord {
  access: Access["is"];
  /** What settles it; null where it is unknown. */
  access_because: { name: string; cite: string } | null;
}

function accessRecord({ is, because }: Access): AccessRecord {
  return { access: is, access_because: because ? { name: because.name, cite: formatRange(because.cite) } : null };
}

function referenceRecord({ path, line, from, to, confidence }: Reference): ReferenceRecord {
  return { path, line, from: from?.id ?? path, to: to.id, confidence };
}

export function graphDocument(codebase: Codebase): GraphDocument {
  const { snapshot, symbols, imports, calls, relations } = codebase;
  const positions = new Map(codebase.routes.map((route, index) => [route, index]));
  return {
    version: 1,
    files: [...snapshot.files.values()].map(({ path, language, role }) => ({ path, language: language ?? null, role })),
    symbols: symbols.map((symbol) => {
      const { id, path, name, kind, start, end, signature, doc } = symbol;
      return { id, path, name, kind, start, end, signature, doc, public: codebase.isPublic(symbol) };
    }),
    imports: imports.map(({ from, to, line }) => ({ from, to, line })),
    calls: calls.map(referenceRecord),
    uses: firstUses(codebase).map((use) => ({ kind: use.kind, ...referenceRecord(use) })),
    relations: relations.map(({ kind, from, to }) => ({ kind, from: from.id, to: to.id })),
    routes: codebase.routes.map((route) => ({ ...routeRecord(route), ...accessRecord(accessOf(codebase)(route)) })),
    requests: codebase.requests.map(({ path, line, from, route, confidence }) => (
      { path, line, from: from?.id ?? path, route: positions.get(route)!, confidence }
    )),
    env: codebase.env.map(envRecord),
    dynamic_env: codebase.dynamicEnv.map(formatRange),
    commands: codebase.cliCommands.map(commandRecord),
    models: codebase.models.map(modelRecord),
    unresolved: { imports: codebase.unresolvedImports.length, calls: codebase.unresolvedCalls.length },
  };
}
