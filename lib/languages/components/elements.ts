/** The elements of well-formed markup, with their attributes and their extents. */

import type { Snippet } from "./markup.ts";

export interface Attribute {
  name: string;
  start: number;
  /** What stands between its quotes. */
  value?: Snippet;
}

export interface Element {
  name: string;
  start: number;
  /** Where its closing tag ends. */
  end: number;
  attributes: Attribute[];
}

const TAG = /<(\/?)([A-Za-z][\w.:-]*)((?:"[^"]{0,20000}"|'[^']{0,20000}'|[^"'<>]){0,5000})>/dg;
const ATTRIBUTE = /([^\s="'/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'))?/dg;
const VOID = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;

/** In the order in which they open. One that is never closed ends with the one around it. */
export function elementsOf({ text, start }: Snippet): Element[] {
  const elements: Element[] = [], open: Element[] = [], openCounts = new Map<string, number>();
  const count = (name: string, change: number) => openCounts.set(name, (openCounts.get(name) ?? 0) + change);
  for (const match of text.matchAll(TAG)) {
    const [tag, isClosing, name, rest] = match, end = start + match.index + tag.length;
    if (!isClosing) {
      const attributes = attributesOf({ text: rest, start: start + match.indices![3]![0] });
      const isEmpty = rest.endsWith("/") || VOID.test(name);
      const element = { name, start: start + match.index, end: isEmpty ? end : start + text.length, attributes };
      elements.push(element);
      if (!isEmpty) open.push(element), count(name, 1);
    } else if (openCounts.get(name)) {
      for (const closed of open.splice(open.findLastIndex((it) => it.name === name))) {
        closed.end = end;
        count(closed.name, -1);
      }
    }
  }
  return elements;
}

function attributesOf({ text, start }: Snippet): Attribute[] {
  return [...text.matchAll(ATTRIBUTE)].map((match) => {
    const quoted = match.indices![2] ?? match.indices![3];
    const value = quoted && { text: text.slice(...quoted), start: start + quoted[0] };
    return { name: match[1], start: start + match.index, value };
  });
}
