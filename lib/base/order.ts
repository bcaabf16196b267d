/** Ordering that gives the same bytes on every machine: by code point, never by locale. */

type SortKey = string | number;

/** Compares by Unicode code point. `<` would compare UTF-16 units, which puts emoji before U+E000–U+FFFF. */
export function byCodePoint(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return a.codePointAt(i)! - b.codePointAt(i)!;
  }
  return a.length - b.length;
}

/** A sorted copy. Later keys break ties; negate a number to sort it downwards. */
export function sortedBy<T>(items: Iterable<T>, ...keys: ((item: T) => SortKey)[]): T[] {
  const list = [...items];
  if (list.length < 2) return list;
  const columns = keys.map((key) => list.map((item) => key(item)));
  return list.map((_, index) => index).sort((a, b) => {
    for (const column of columns) {
      const left = column[a], right = column[b];
      if (left === right) continue;
      return typeof left === "number" && typeof right === "number" ? left - right : byCodePoint(`${left}`, `${right}`);
    }
    return 0;
  }).map((index) => list[index]);
}

/** The distinct strings, in order. */
export function sortedSet(items: Iterable<string>): string[] {
  return [...new Set(items)].sort(byCodePoint);
}
