/** The codebase as nodes and edges, at one of three levels of detail. Every format is written from this. */

import type { Codebase } from "../../analyses/codebase.ts";
import { findModules } from "../../analyses/modules/mod.ts";
import { type Cite, formatRange } from "../../base/cite.ts";
import { sortedBy } from "../../base/order.ts";
import { citeSymbol, type CodeSymbol, type Confidence } from "../../link/graph.ts";
import { firstUses } from "./first_uses.ts";

export type Level = "module" | "file" | "symbol";

export interface NetworkNode {
  id: string;
  label: string;
  /** `module`, `file`, `package`, a symbol's kind, `route`, `env`, `command` or `model`. */
  kind: string;
  cite?: string;
}

export interface NetworkEdge {
  from: string;
  to: string;
  kind: string;
  /** How many places in the source it stands for. */
  weight: number;
  /** Of a call or use: the best among those places. */
  confidence?: Confidence;
}

export interface Network {
  level: Level;
  nodes: NetworkNode[];
  edges: NetworkEdge[];
}

/** The node that some code belongs to, given the definition that it stands in, if any. */
type Locate = (path: string, symbol?: CodeSymbol) => NetworkNode;

class Weaver {
  readonly nodes = new Map<string, NetworkNode>();
  readonly edges = new Map<string, NetworkEdge>();

  add(node: NetworkNode): void {
    if (!this.nodes.has(node.id)) this.nodes.set(node.id, node);
  }

  join(from: NetworkNode, kind: string, to: NetworkNode, { weight = 1, confidence }: Partial<NetworkEdge> = {}): void {
    this.add(from);
    this.add(to);
    const key = `${from.id}\0${kind}\0${to.id}`;
    const known = this.edges.get(key);
    this.edges.set(key, {
      from: from.id,
      to: to.id,
      kind,
      weight: weight + (known?.weight ?? 0),
      confidence: known?.confidence === "high" ? "high" : confidence,
    });
  }
}

const LEVELS: Record<Level, (codebase: Codebase, weaver: Weaver) => void> = {
  module(codebase, weaver) {
    const { all, edges } = findModules(codebase);
    const nodeOf = ({ name }: { name: string }) => ({ id: name, label: name, kind: "module" });
    for (const module of all) weaver.add(nodeOf(module));
    for (const { from, to, imports } of edges) weaver.join(nodeOf(from), "imports", nodeOf(to), { weight: imports });
  },

  file(codebase, weaver) {
    for (const [path, { code }] of codebase.facts) if (code) weaver.add(fileNode(path));
    for (const { from, to } of codebase.imports) {
      weaver.join(fileNode(from), "imports", {
        ...fileNode(to),
        kind: codebase.snapshot.files.has(to) ? "file" : "package",
      });
    }
    for (const { path, to, confidence } of codebase.calls) {
      if (path !== to.path) weaver.join(fileNode(path), "calls", fileNode(to.path), { confidence });
    }
    addInterfaces(codebase, weaver, fileNode);
  },

  symbol(codebase, weaver) {
    const locate: Locate = (path, symbol) => symbol ? symbolNode(symbol) : fileNode(path);
    for (const symbol of codebase.symbols) weaver.add(symbolNode(symbol));
    for (const { path, from, to, confidence } of codebase.calls) {
      weaver.join(locate(path, from), "calls", symbolNode(to), { confidence });
    }
    for (const { kind, path, from, to, confidence } of firstUses(codebase)) {
      weaver.join(locate(path, from), kind, symbolNode(to), { confidence });
    }
    for (const { kind, from, to } of codebase.relations) weaver.join(symbolNode(from), kind, symbolNode(to));
    addInterfaces(codebase, weaver, locate);
  },
};

export function networkOf(codebase: Codebase, level: Level): Network {
  const weaver = new Weaver();
  LEVELS[level](codebase, weaver);
  return {
    level,
    nodes: sortedBy(weaver.nodes.values(), ({ id }) => id),
    edges: sortedBy(weaver.edges.values(), ({ from }) => from, ({ to }) => to, ({ kind }) => kind),
  };
}

function fileNode(path: string): NetworkNode {
  return { id: path, label: path, kind: "file" };
}

function symbolNode(symbol: CodeSymbol): NetworkNode {
  return { id: symbol.id, label: symbol.qualifiedName, kind: symbol.kind, cite: formatRange(citeSymbol(symbol)) };
}

/** Ties the product's routes, commands, variables and models to the code behind them. */
function addInterfaces(codebase: Codebase, weaver: Weaver, locate: Locate): void {
  const nodeOf = (kind: string, label: string, cite: Cite) => ({
    id: `${kind}:${label}`,
    label,
    kind,
    cite: formatRange(cite),
  });
  const codeAt = ({ path, start, end }: Cite) =>
    locate(path, codebase.symbolsIn(path).findLast((symbol) => symbol.start <= start && end <= symbol.end));
  const behind = (symbol: CodeSymbol | undefined, cite: Cite) => symbol ? locate(symbol.path, symbol) : codeAt(cite);

  for (const { method, path, handler, role, cite } of codebase.routes) {
    if (role === "product") {
      weaver.join(nodeOf("route", `${method} ${path}`, cite), "runs", behind(handler?.symbol, cite));
    }
  }
  for (const { name, handler, cite } of codebase.cliCommands) {
    weaver.join(nodeOf("command", name, cite), "runs", behind(handler, cite));
  }
  for (const { name, symbol, cite } of codebase.models) {
    weaver.join(behind(symbol, cite), "defines", nodeOf("model", name, cite));
  }
  for (const { name, places, cite } of codebase.env.filter(({ isSample }) => !isSample)) {
    for (const place of places) {
      weaver.join(codeAt(place.cite), place.need === "set" ? "sets" : "reads", nodeOf("env", name, cite));
    }
  }
}
