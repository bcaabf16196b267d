import { componentSyntax } from "./component.ts";
import { type Outline, type Snippet, snippetsOf, type Template } from "./markup.ts";

const TAG = /<([A-Z][\w.]*|[a-z]\w*\.[\w.]+)(?=[\s/>])/dg;
/** Actions, transitions and animations name a function without braces. */
const DIRECTIVE = /\s(?:use|transition|in|out|animate):([\w.]+)(?=[\s=|/>])/dg;
const SLOT_PROPERTY = /\slet:(\w+(?:=\{[^}]{0,500}\})?)/dg;
const KEYWORD = /^\s*(?:#\w+|:else if|:\w+|@\w+|\/\w+|\.\.\.)?/;
/** Where the value of a block ends, and the names that it declares begin. */
const DECLARING: Readonly<Record<string, RegExp>> = {
  "#each": /\sas\s/,
  "#await": /\s(?:then|catch)\s/,
  "#snippet": /^/,
  ":then": /^/,
  ":catch": /^/,
};

function templateOf({ markup }: Outline): Template {
  const whole = { text: markup, start: 0 };
  const expressions = snippetsOf(DIRECTIVE, whole);
  const declarations = snippetsOf(SLOT_PROPERTY, whole).map(({ text }) => text);
  for (const braced of bracedIn(markup)) {
    const keyword = KEYWORD.exec(braced.text)![0];
    const text = braced.text.slice(keyword.length);
    const [from, to] = valueWithin(keyword.trim(), text);
    declarations.push(text.slice(0, from), text.slice(to));
    expressions.push({ text: text.slice(from, to), start: braced.start + keyword.length + from });
  }
  const tags = snippetsOf(TAG, whole).map((tag) => ({ ...tag, properties: [], listeners: [] }));
  return { tags, expressions, declarations: declarations.map((clause) => ({ clause })) };
}

/** The part of what follows a keyword that is an expression. The rest declares names. */
function valueWithin(keyword: string, text: string): [from: number, to: number] {
  if (keyword === "@const") return [text.indexOf("=") + 1, text.length];
  const declaring = Object.hasOwn(DECLARING, keyword) ? text.search(DECLARING[keyword]) : -1;
  return [0, declaring === -1 ? text.length : declaring];
}

/** What stands between each outermost pair of braces. */
function bracedIn(markup: string): Snippet[] {
  const found: Snippet[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: brace, index } of markup.matchAll(/(["'])[{}]\1|[{}]/g)) {
    if (brace === "{" && depth++ === 0) start = index + 1;
    else if (brace === "}" && depth > 0 && --depth === 0) found.push({ text: markup.slice(start, index), start });
  }
  return found;
}

export const syntax = componentSyntax({
  templateOf,
  declaresProperties: ({ attributes }) => !/\bmodule\b/.test(attributes),
});
