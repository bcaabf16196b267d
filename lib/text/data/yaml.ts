import { type Event, EVENT_ID, getScalarValue, parseEvents, YAMLException } from "js-yaml";
import { lineFinder } from "../../base/text.ts";
import { expectMapping, MalformedError, Tree } from "./tree.ts";

const MOST_MERGED_KEYS = 100_000;

/**
 * Reads each document of a YAML file. An alias shares its anchor's tree, so an alias bomb is never expanded.
 * `isStrict` refuses what real manifests get away with: a repeated key, and an alias without an anchor.
 */
export function readYaml(path: string, text: string, { isStrict = false, linesBefore = 0 } = {}): Tree[] {
  const lineInText = lineFinder(text);
  const lineOf = (offset: number) => linesBefore + lineInText(offset);
  const events = parse(text, lineOf);
  const anchors = new Map<string, Tree>();
  let next = 0, line = linesBefore + 1, mergedKeys = 0;

  /** Reads the next value. `keyLine` is where its cite starts, when a key comes before it. */
  function value(keyLine?: number): Tree {
    const event = events[next++];
    if (event.type === EVENT_ID.DOCUMENT || event.type === EVENT_ID.POP) throw new MalformedError(line, "no value");
    const anchor = text.slice(event.anchorStart, event.anchorEnd);
    const offset = "valueStart" in event ? event.valueStart : "start" in event ? event.start : event.anchorStart;
    if (offset >= 0) line = lineOf(Math.min(offset, text.length - 1));
    const start = keyLine ?? line;
    const content = contentOf(event, anchor);
    const tree = new Tree(content, { path, start, end: Math.max(start, line) });
    if (anchor && event.type !== EVENT_ID.ALIAS) anchors.set(anchor, tree);
    return tree;
  }

  function contentOf(event: Event, anchor: string): Tree["content"] {
    if (event.type === EVENT_ID.ALIAS && isStrict && !anchors.has(anchor)) {
      throw new MalformedError(line, `invalid YAML: unidentified alias "${anchor}"`);
    }
    if (event.type === EVENT_ID.ALIAS) return anchors.get(anchor)?.content;
    if (event.type === EVENT_ID.SEQUENCE) return untilPop(value);
    if (event.type !== EVENT_ID.SCALAR) return mapping();
    if (event.valueStart < 0) return null;
    line = lineOf(Math.max(event.valueStart, event.valueEnd - 1));
    return getScalarValue(text, event);
  }

  function mapping(): Map<string, Tree> {
    const own = untilPop((): [string, Tree] => {
      const key = value();
      return [key.text ?? "", value(key.cite.start)];
    });
    const fields = new Map(own);
    if (isStrict && fields.size < own.length) refuseRepeatedKeys(own);
    if (!fields.has("<<")) return fields;
    const [, merge] = own.find(([key]) => key === "<<")!;
    const merged = [merge, ...merge.items].toReversed().flatMap(({ entries }) => {
      mergedKeys += entries.length + 1;
      if (mergedKeys > MOST_MERGED_KEYS) throw new MalformedError(line, "invalid YAML: too many merged keys");
      return entries;
    });
    return new Map([...merged, ...own.filter(([key]) => key !== "<<")]);
  }

  function untilPop<T>(read: () => T): T[] {
    const items: T[] = [];
    while (events[next].type !== EVENT_ID.POP) items.push(read());
    next++;
    return items;
  }

  const documents: Tree[] = [];
  while (next++ < events.length) documents.push(...untilPop(value));
  return documents;
}

/** Reads the last document of a YAML file, which must hold keys and values. */
export function readYamlMapping(path: string, text: string): Tree {
  const last = readYaml(path, text).findLast(({ content }) => content !== null);
  return expectMapping(last ?? new Tree(undefined, { path, start: 1, end: 1 }));
}

function refuseRepeatedKeys(entries: readonly [string, Tree][]): void {
  const seen = new Set<string>();
  for (const [key, { cite }] of entries) {
    if (seen.has(key)) throw new MalformedError(cite.start, `invalid YAML: duplicated mapping key "${key}"`);
    seen.add(key);
  }
}

function parse(text: string, lineOf: (offset: number) => number): Event[] {
  try {
    return parseEvents(text, {});
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const offset = Math.min(error.mark?.position ?? 0, text.length - 1);
    throw new MalformedError(lineOf(offset), `invalid YAML: ${error.reason}`);
  }
}
