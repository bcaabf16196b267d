/** Finds strings and comments in any language, roughly, where there is no syntax tree to ask. */

// Each closer is optional, so that no opener is scanned from twice.
const COMMENT =
  /(?<![^\s;(){},])(?:\/\/[/!]?|#+(?= )|--(?= ))(?<line>.*)|\/\*+(?=\s)(?<block>[^]*?)(?:\*\/|$)|<!--(?<markup>[^]*?)(?:-->|$)/;
const LONG_STRING = /(?<triple>"""|''')(?<long>[^]*?)(?:\k<triple>|$)|`(?<template>(?:[^`\\]|\\[^])*)`?/;
const STRING = /"(?<double>(?:[^"\\\n]|\\.)*)"?|(?<![A-Za-z]{3}|[&<])'(?<single>(?:[^'\\\n]|\\.)*)'?/;
const TOKEN = new RegExp([COMMENT, LONG_STRING, STRING].map(({ source }) => source).join("|"), "dg");
const PARTS = ["double", "single", "template", "long", "line", "block", "markup"];

/** What stands between the marks of a string or a comment, and where it starts. */
export interface Literal {
  text: string;
  from: number;
}

/** `code` with the content of each string and comment replaced by what `change` makes of it. */
export function mapLiterals(code: string, change: (literal: Literal) => string): string {
  let result = "", end = 0;
  for (const { groups, indices } of code.matchAll(TOKEN)) {
    const [from, to] = indices!.groups![PARTS.find((name) => groups![name] !== undefined)!]!;
    result += code.slice(end, from) + change({ text: code.slice(from, to), from });
    end = to;
  }
  return result + code.slice(end);
}
