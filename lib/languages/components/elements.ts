/** The elements of well-formed markup, with their attributes and their extents. */

import { tagsIn } from "../templates/markup.ts";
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

/** A framework's attributes have signs in their names, and need no value. */
const ATTRIBUTE = /([^\s="'/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'))?/dg;

/** In the order in which they open. One that is never closed ends with the one around it. */
export function elementsOf({ text, start }: Snippet): Element[] {
  const elements: Element[] = [], open: Element[] = [], openCounts = new Map<string, number>();
  const count = (name: string, change: number) => openCounts.set(name, (openCounts.get(name) ?? 0) + change);
  for (const { name, isClosing, isEmpty, inside, ...tag } of tagsIn(text)) {
    const end = start + tag.end;
    if (!isClosing) {
      const attributes = attributesOf({ text: inside, start: end - inside.length - ">".length });
      const element = { name, start: start + tag.start, end: isEmpty ? end : start + text.length, attributes };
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
