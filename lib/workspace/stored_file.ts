/** One file's share of the graph, decoded from its row part by part as it is asked for. */

import { once } from "../base/collections.ts";
import { isTypeKind, type SymbolKind, type Visibility } from "../languages/facts.ts";
import type { ImportLinks } from "../link/edges/imports.ts";
import {
  type CodeSymbol,
  DOUBTS,
  type Reference,
  type ReferenceVisitor,
  type UnresolvedCall,
  type Unsettled,
  type Use,
  USE_KINDS,
} from "../link/graph.ts";
import * as links from "./links_row.ts";
import type { WiresSection } from "./wires_section.ts";

/** What a file needs of the others. */
export interface Neighbours {
  symbolWithId(id: string): CodeSymbol | undefined;
  /** The members of a type that are written apart from it. */
  addedMembersOf(id: string): CodeSymbol[];
}

type Sort = "calls" | "uses";

interface DecodedSymbols {
  defined: StoredSymbol[];
  byLine: CodeSymbol[];
  ancestors: Map<CodeSymbol, () => CodeSymbol[]>;
}

/** The references as a pass over all files holds them: without the ids, which are most of their section. */
interface ResolvedReferences extends Record<Sort, Int32Array> {
  targets: CodeSymbol[];
}

export class StoredFile {
  #symbols?: DecodedSymbols;
  #byId?: Map<string, CodeSymbol>;
  #references?: links.ReferencesSection;
  #imports?: ImportLinks;
  #referredFiles?: string[];
  #openNames?: links.OpenNamesSection;
  #wires?: WiresSection;
  #calls?: Reference[];
  #uses?: Use[];
  #targets: (CodeSymbol | undefined)[] = [];
  #resolved?: ResolvedReferences;
  readonly #offsets: Partial<Record<Sort, Map<string, number[]>>> = {};

  constructor(readonly path: string, private readonly row: Uint8Array, private readonly neighbours: Neighbours) {}

  /** By line. */
  get symbols(): CodeSymbol[] {
    return this.#decodedSymbols().byLine;
  }

  symbolWithId(id: string): CodeSymbol | undefined {
    return (this.#byId ??= new Map(this.symbols.map((symbol) => [symbol.id, symbol]))).get(id);
  }

  ancestorsOf(type: CodeSymbol): CodeSymbol[] {
    return this.#decodedSymbols().ancestors.get(type)?.() ?? [];
  }

  get imports(): ImportLinks {
    return this.#imports ??= links.importsIn(this.row);
  }

  get wires(): WiresSection {
    return this.#wires ??= links.wiresIn(this.row);
  }

  /** The other files whose definitions it calls or uses. */
  get referredFiles(): string[] {
    return this.#referredFiles ??= links.referredFilesIn(this.row).filter((path) => path !== this.path);
  }

  get targets(): readonly CodeSymbol[] {
    return this.#resolvedReferences().targets;
  }

  visitReferences(visit: ReferenceVisitor): void {
    const { targets, calls, uses } = this.#resolvedReferences(), { defined } = this.#decodedSymbols();
    for (const cells of [calls, uses]) {
      for (let offset = 0; offset < cells.length; offset += links.CELLS) {
        const from = cells[offset + 1] === links.TOP_LEVEL ? undefined : defined[cells[offset + 1]];
        const kind = cells === calls ? "call" : USE_KINDS[cells[offset + 3] >> 1];
        visit(targets[cells[offset + 2]], from, kind, cells[offset]);
      }
    }
  }

  get calls(): Reference[] {
    return this.#calls ??= this.#every("calls");
  }

  get uses(): Use[] {
    return this.#uses ??= this.#every("uses") as Use[];
  }

  /** All of them, or those of one name. */
  unresolvedCalls(name?: string): UnresolvedCall[] {
    return this.#openPlaces(name, true);
  }

  unsettled(name?: string): Unsettled[] {
    return this.#openPlaces(name, false) as Unsettled[];
  }

  #openPlaces(wanted: string | undefined, isCall: boolean): (UnresolvedCall | Unsettled)[] {
    const { names, places } = this.#openNames ??= links.openNamesIn(this.row);
    const found: (UnresolvedCall | Unsettled)[] = [];
    for (let offset = 0; offset < places.length; offset += links.OPEN_CELLS) {
      const name = names[places[offset + 2]], doubt = places[offset + 3];
      if ((wanted ?? name) !== name || isCall !== (doubt < 0)) continue;
      const place = { path: this.path, line: places[offset], name, from: this.#definedAt(places[offset + 1]) };
      if (!isCall) found.push({ ...place, doubt: DOUBTS[doubt] });
      else found.push(doubt === links.UNRESOLVED.bareCall ? { ...place, isBare: true } : place);
    }
    return found;
  }

  #definedAt(position: number): CodeSymbol | undefined {
    return position === links.TOP_LEVEL ? undefined : this.#decodedSymbols().defined[position];
  }

  /** Its calls or uses of one symbol. That needs no other target's file decoded. */
  referencesTo(sort: Sort, id: string): Reference[] {
    const all = sort === "calls" ? this.#calls : this.#uses;
    const offsets = (this.#offsets[sort] ??= this.#offsetsByTarget(sort)).get(id) ?? [];
    return offsets.map((offset) => all?.[offset / links.CELLS] ?? this.#referenceAt(sort, offset));
  }

  #section(): links.ReferencesSection {
    return this.#references ??= links.referencesIn(this.row);
  }

  #resolvedReferences(): ResolvedReferences {
    if (this.#resolved) return this.#resolved;
    const { targets, calls, uses } = this.#references ?? links.referencesIn(this.row);
    return this.#resolved = {
      targets: targets.map((id) => this.neighbours.symbolWithId(id)!),
      calls: new Int32Array(calls),
      uses: new Int32Array(uses),
    };
  }

  #offsetsByTarget(sort: Sort): Map<string, number[]> {
    const { [sort]: cells, targets } = this.#section();
    const offsets = new Map<string, number[]>();
    for (let offset = 0; offset < cells.length; offset += links.CELLS) {
      const id = targets[cells[offset + 2]], known = offsets.get(id);
      if (known) known.push(offset);
      else offsets.set(id, [offset]);
    }
    return offsets;
  }

  #every(sort: Sort): Reference[] {
    const count = this.#section()[sort].length / links.CELLS;
    return Array.from({ length: count }, (_, index) => this.#referenceAt(sort, index * links.CELLS));
  }

  #referenceAt(sort: Sort, offset: number): Reference | Use {
    const { [sort]: cells, targets, receivers } = this.#section();
    const [line, from, target, kindAndConfidence, binding] = cells.slice(offset, offset + links.CELLS);
    const reference: Reference & Partial<Use> = {
      path: this.path,
      line,
      from: this.#definedAt(from),
      to: this.#targets[target] ??= this.neighbours.symbolWithId(targets[target])!,
      confidence: kindAndConfidence & 1 ? "high" : "medium",
    };
    if (sort === "uses") reference.kind = USE_KINDS[kindAndConfidence >> 1];
    if (binding === links.BOUND) reference.isBound = true;
    else if (binding !== links.FREE) {
      reference[isTypeKind(reference.to.kind) ? "overload" : "through"] = this.neighbours.symbolWithId(
        receivers[binding],
      );
    }
    return reference;
  }

  #decodedSymbols(): DecodedSymbols {
    if (this.#symbols) return this.#symbols;
    const { records, ancestorIds, ancestors } = links.symbolsIn(this.row);
    const defined: StoredSymbol[] = [];
    for (const record of records) defined.push(new StoredSymbol(this.path, record, defined, this.neighbours));
    const symbolsAt = (numbers: number[]) =>
      once(() => numbers.map((it) => this.neighbours.symbolWithId(ancestorIds[it])!));
    return this.#symbols = {
      defined,
      byLine: defined.toSorted((a, b) => a.start - b.start),
      ancestors: new Map<CodeSymbol, () => CodeSymbol[]>(
        ancestors.map(([type, numbers]) => [defined[type], symbolsAt(numbers)]),
      ),
    };
  }
}

const NO_MEMBERS: CodeSymbol[] = [];

class StoredSymbol implements CodeSymbol {
  readonly id: string;
  readonly name: string;
  readonly qualifiedName: string;
  readonly kind: SymbolKind;
  readonly start: number;
  readonly end: number;
  readonly signature: string;
  readonly doc?: string;
  readonly visibility: Visibility;
  readonly isTest?: boolean;
  readonly isLocal?: boolean;
  readonly isExtension?: boolean;
  readonly #neighbours: Neighbours;
  /** An id, until it is asked for. */
  #owner?: CodeSymbol | string;
  #members = NO_MEMBERS;
  #hasAllMembers = false;

  constructor(readonly path: string, record: links.SymbolRecord, earlier: StoredSymbol[], neighbours: Neighbours) {
    const [qualifiedName, suffix, nameLength, kind, start, end, signature, doc, visibility, flags, owner] = record;
    this.id = `${path}::${qualifiedName}${suffix}`;
    this.name = qualifiedName.slice(qualifiedName.length - nameLength);
    this.qualifiedName = qualifiedName;
    this.kind = kind;
    this.start = start;
    this.end = end;
    this.signature = signature;
    this.doc = doc ?? undefined;
    this.visibility = visibility;
    this.isTest = (flags & links.FLAG.isTest) !== 0 || undefined;
    this.isLocal = (flags & links.FLAG.isLocal) !== 0 || undefined;
    this.isExtension = (flags & links.FLAG.isExtension) !== 0 || undefined;
    this.#neighbours = neighbours;
    this.#owner = typeof owner === "number" ? earlier[owner].#adopt(this) : owner ?? undefined;
  }

  get owner(): CodeSymbol | undefined {
    return typeof this.#owner === "string" ? this.#owner = this.#neighbours.symbolWithId(this.#owner) : this.#owner;
  }

  get members(): CodeSymbol[] {
    if (!this.#hasAllMembers) {
      const added = this.#neighbours.addedMembersOf(this.id);
      if (added.length > 0) this.#members = [...this.#members, ...added];
      this.#hasAllMembers = true;
    }
    return this.#members;
  }

  #adopt(member: CodeSymbol): this {
    if (this.#members === NO_MEMBERS) this.#members = [];
    this.#members.push(member);
    return this;
  }
}
