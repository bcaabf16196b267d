/**
 * The members and bases that types are given from outside their definitions: a method with a receiver, an `impl` block,
 * an assignment to a prototype. They are found for a whole family at once, before any of its files is linked.
 */

import type { SymbolKind } from "../languages/facts.ts";
import { ANY, type Key, keyOf, PART } from "./reads.ts";

/** A type, as its additions name it. */
interface Owner {
  ownerId: string;
  ownerName: string;
}

export interface AddedMember extends Owner {
  id: string;
  path: string;
  kind: SymbolKind;
  /** Its own name first, and then the names that reach it. */
  names: [string, ...string[]];
}

export interface AddedBase extends Owner {
  path: string;
  /** Among the `addedBases` of that file. */
  position: number;
}

const NONE: readonly never[] = [];

/** The additions of one family, in the order of its files. Symbols are named by id, so this is plain data. */
export class Additions {
  readonly members: AddedMember[] = [];
  readonly bases: AddedBase[] = [];
  readonly #owners = new Map<string, string>();
  readonly #membersByOwner = new Map<string, AddedMember[]>();
  readonly #basesByOwner = new Map<string, AddedBase[]>();

  constructor(members: readonly AddedMember[] = [], bases: readonly AddedBase[] = []) {
    for (const member of members) this.addMember(member);
    for (const base of bases) this.addBase(base);
  }

  addMember(member: AddedMember): void {
    this.members.push(member);
    this.#owners.set(member.id, member.ownerId);
    addTo(this.#membersByOwner, member);
  }

  addBase(base: AddedBase): void {
    this.bases.push(base);
    addTo(this.#basesByOwner, base);
  }

  ownerOf(id: string): string | undefined {
    return this.#owners.get(id);
  }

  membersOf(id: string): readonly AddedMember[] {
    return this.#membersByOwner.get(id) ?? NONE;
  }

  basesOf(id: string): readonly AddedBase[] {
    return this.#basesByOwner.get(id) ?? NONE;
  }

  /** The keys under which these differ from `earlier`, and the files that have a symbol with another owner now. */
  changesSince(earlier: Additions): { keys: Key[]; paths: string[] } {
    const keys: Key[] = [], paths: string[] = [];
    for (const [one, other] of [[this, earlier], [earlier, this]]) {
      for (const [ownerId, members] of one.#membersByOwner) {
        const others = other.membersOf(ownerId);
        if (areSame(members, others)) continue;
        keys.push(keyOf(ANY.memberList, members[0].ownerName));
        for (const { id, path, names } of members.filter((member) => !others.some((it) => areSame(member, it)))) {
          keys.push(...names.flatMap((name) => [ownerId, path, ANY.definition].map((scope) => keyOf(scope, name))));
          if (other.ownerOf(id) !== ownerId) paths.push(path);
        }
      }
      for (const [ownerId, bases] of one.#basesByOwner) {
        if (!areSame(bases, other.basesOf(ownerId))) keys.push(keyOf(ownerId, PART.additions));
      }
    }
    return { keys, paths };
  }
}

function addTo<Addition extends Owner>(byOwner: Map<string, Addition[]>, addition: Addition): void {
  const known = byOwner.get(addition.ownerId);
  if (known) known.push(addition);
  else byOwner.set(addition.ownerId, [addition]);
}

function areSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
