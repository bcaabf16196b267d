/** Finds a codebase's architecture decision records, and the places where text refers to one. */

import * as z from "zod";
import data from "../../../../policies/decisions.json" with { type: "json" };
import type { Codebase } from "../../../analyses/codebase.ts";
import { memoizeWeakly } from "../../../base/collections.ts";
import { extensionOf, folderOf, foldersAbove, joinPath, nameOf, withoutExtension } from "../../../base/paths.ts";
import { loadPolicy, patternSchema } from "../../../base/policy.ts";

export const DECISIONS = loadPolicy(
  "decisions",
  z.strictObject({
    extensions: z.array(z.string()),
    folder: patternSchema("i"),
    relations: z.array(z.strictObject({ words: z.string(), kind: z.string(), isInbound: z.boolean() })),
  }),
  data,
);

export interface DecisionRecord {
  /** `ADR-7`; or its path, when it is named by date or shares its number with another. */
  name: string;
  path: string;
  number?: number;
}

const RECORD_NAME = /^(?<prefix>adr[-_ ]?)?(?:(?<date>\d{4}-?\d\d-?\d\d)|(?<number>\d{1,5}))(?:[-_ .]|$)/i;
const TEMPLATE = /^(?:adr)?[-_\d]*(?:adr[-_])?template$/i;
const NUMBERED = /(?<![a-z\d])ADR[-_ ]?#?(\d{1,5})(?!\d)/gi;
const FILE_NAME = /(?<![\w.-])(?:adr[-_]?)?\d[\w.-]{1,200}\.[a-z]{2,8}\b/gi;

/** The number in `ADR-7`, `adr 007` or `ADR#7`. */
export function numberIn(written: string): number | undefined {
  const digits = /^adr[-_ ]?#?(\d{1,5})$/i.exec(written)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export class Records {
  readonly all: DecisionRecord[];
  readonly #byPath: Map<string, DecisionRecord>;
  readonly #byFileName: Map<string, DecisionRecord[]>;
  readonly #byNumber: Map<number | undefined, DecisionRecord[]>;

  constructor({ snapshot }: Codebase) {
    // adr-tools names its folder in this file.
    const declared = joinPath(snapshot.text(".adr-dir")?.trim() ?? "");
    this.all = [...snapshot.files.values()].flatMap(({ path, purpose }) =>
      purpose === "fixture" ? [] : recordAt(path, declared) ?? []
    );
    this.#byPath = new Map(this.all.map((record) => [record.path, record]));
    this.#byFileName = Map.groupBy(this.all, ({ path }) => nameOf(path));
    this.#byNumber = Map.groupBy(this.all, ({ number }) => number);
    for (const [number, [record, ...others]] of this.#byNumber) {
      if (number !== undefined && others.length === 0) record.name = `ADR-${number}`;
    }
  }

  at(path: string): DecisionRecord | undefined {
    return this.#byPath.get(path);
  }

  /** Those that a number, a path or a file's name can mean. */
  named(written: string): DecisionRecord[] {
    const number = numberIn(written);
    if (number !== undefined) return this.#byNumber.get(number) ?? [];
    const ending = `/${joinPath(written.replaceAll("\\", "/"))}`;
    return this.all.filter(({ path }) => [path, withoutExtension(path)].some((own) => `/${own}`.endsWith(ending)));
  }

  /** The records that `text`, which stands in the file `from`, refers to by number or by file name. */
  referredToIn(text: string, from = ""): { record: DecisionRecord; offset: number }[] {
    const numbered = [...text.matchAll(NUMBERED)].map((match) => ({ match, found: this.#byNumber.get(+match[1]) }));
    const named = [...text.matchAll(FILE_NAME)].map((match) => ({ match, found: this.#byFileName.get(match[0]) }));
    return [...numbered, ...named].flatMap(({ match, found = [] }) => {
      const record = nearestTo(from, found);
      return record ? { record, offset: match.index } : [];
    });
  }
}

export const recordsIn = memoizeWeakly((codebase: Codebase) => new Records(codebase));

/** Where several packages number their own records, a file means the one nearest to it. A tie means none. */
export function nearestTo(from: string, records: DecisionRecord[]): DecisionRecord | undefined {
  for (const folder of foldersAbove(from)) {
    const near = records.filter(({ path }) => foldersAbove(path).includes(folder));
    if (near.length > 0) return near.length === 1 ? near[0] : undefined;
  }
  return records.length === 1 ? records[0] : undefined;
}

function recordAt(path: string, declared: string): DecisionRecord | undefined {
  if (!DECISIONS.extensions.includes(extensionOf(path))) return undefined;
  // A record with pictures may have a folder to itself.
  const stem = /^(?:readme|index)\./i.test(nameOf(path)) ? folderOf(path) : withoutExtension(path);
  const { prefix, date, number } = RECORD_NAME.exec(nameOf(stem))?.groups ?? {};
  const isInPlace = foldersAbove(stem).slice(0, 2)
    .some((folder) => folder !== "" && (folder === declared || DECISIONS.folder.test(nameOf(folder))));
  if (!(date ?? number) || !(prefix || isInPlace) || TEMPLATE.test(nameOf(stem))) return undefined;
  return { name: path, path, number: number === undefined ? undefined : Number(number) };
}
