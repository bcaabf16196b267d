/** The outline of a Vue or Svelte file: its script blocks, and the markup around them. */

import type { Field } from "../expr.ts";

/** A piece of the file, and the offset at which it starts. */
export interface Snippet {
  text: string;
  start: number;
}

export interface Script extends Snippet {
  /** What stands in the opening tag after its name. */
  attributes: string;
}

export interface Outline {
  scripts: Script[];
  /** The file with its scripts, styles and comments blanked, so that all else keeps its offset. */
  markup: string;
}

/** What a template refers to. */
export interface Template {
  tags: Tag[];
  expressions: Snippet[];
  /** The outer ones first. */
  declarations: Declaration[];
}

/** The name of an element that may be a component. */
export interface Tag extends Snippet {
  /** The attributes that may set its properties, by the names of those. */
  properties: Snippet[];
  listeners: { event: string; handler: Snippet }[];
  /** The attributes that may make it a link or a form. */
  link?: Field[];
}

/** A clause in which a template declares names of its own, as a loop or a slot does. */
export interface Declaration {
  clause: string;
  /** Where they are in scope, if that is known. */
  extent?: { start: number; end: number };
  /** What a loop goes through. */
  over?: Snippet;
}

const INTERPOLATION = /\{\{((?:[^{}]|\{(?!\{)|\}(?!\})){1,2000})\}\}/dg;
const OPENING = /<!--|<svelte:head>|<(script|style)(?=[\s>])((?:"[^"]*"|'[^']*'|[^"'<>]){0,2000})>/gi;
const IS_DATA = /\btype\s*=\s*["']?(?!module|(?:text|application)\/(?:java|type)script|ts\b)[\w]/i;

export function outlineOf(source: string): Outline {
  const scripts: Script[] = [], kept: string[] = [];
  const opening = new RegExp(OPENING);
  let [offset, headEnd] = [0, 0];
  for (let match; (match = opening.exec(source));) {
    const [tag, name, attributes] = match;
    const start = opening.lastIndex;
    // The scripts in a page's head are the browser's, and not the component's.
    if (tag === "<svelte:head>") {
      if (start > headEnd) headEnd = endOf("</svelte:head>", source, start);
      continue;
    }
    const end = endOf(name ? `</${name}` : "-->", source, start);
    const isCode = name?.toLowerCase() === "script" && start > headEnd && !IS_DATA.test(attributes);
    if (isCode && end > start) scripts.push({ text: source.slice(start, end), start, attributes });
    kept.push(source.slice(offset, match.index), " ".repeat(end - match.index));
    opening.lastIndex = offset = end;
  }
  return { scripts, markup: kept.join("") + source.slice(offset) };
}

function endOf(closing: string, source: string, from: number): number {
  const found = source.indexOf(closing, from);
  return found === -1 ? source.length : found;
}

/** What the last group of each match holds. The pattern needs the flags `d` and `g`. */
export function snippetsOf(pattern: RegExp, { text, start }: Snippet): Snippet[] {
  return [...text.matchAll(pattern)].map((match) => ({
    text: match.at(-1)!,
    start: start + match.indices!.at(-1)![0],
  }));
}

/** What stands between each `{{` and `}}`. */
export function interpolationsIn(markup: Snippet): Snippet[] {
  return snippetsOf(INTERPOLATION, markup);
}
