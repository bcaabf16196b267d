/** Reads the literal arguments of a call in Python source. Nothing is run: what is computed stays unknown. */

import { lineFinder } from "../../base/text.ts";
import { MalformedError, Tree } from "../../text/data/tree.ts";

interface Token {
  /** A string's content, or the token as written. */
  text: string;
  isString: boolean;
  line: number;
  startsLine: boolean;
}

const TOKEN = /#.*|([A-Za-z]{0,2})("""|'''|"|')|\w+|[=!<>+]=|\S/g;
const CLOSERS = new Map([["(", ")"], ["[", "]"], ["{", "}"]]);

/** The keyword arguments of the last call of `callee`. One that is computed is there, with `null` for its content. */
export function readPythonCall(path: string, text: string, callee: string): Tree {
  const tokens = tokenize(text);
  const variables = new Map<string, Tree>();
  let next = 0;
  const at = (symbol: string, ahead = 0) => tokens[next + ahead]?.text === symbol && !tokens[next + ahead].isString;
  const treeFrom = (start: number, content: Tree["content"]) =>
    new Tree(content, { path, start, end: Math.max(start, tokens[next - 1].line) });

  function atom(): Tree {
    const token = tokens[next++];
    if (token.isString) {
      let joined = token.text;
      while (tokens[next]?.isString && !tokens[next].startsLine) joined += tokens[next++].text;
      return treeFrom(token.line, joined);
    }
    if (token.text === "dict" && at("(")) return bracketed(tokens[next++], true);
    if (CLOSERS.has(token.text)) return bracketed(token, token.text === "{");
    return variables.get(token.text) ?? treeFrom(token.line, null);
  }

  /** An atom alone keeps its value. Anything longer is computed. */
  function expression(isOver: () => boolean): Tree {
    const first = atom();
    if (next >= tokens.length || isOver()) return first;
    while (next < tokens.length && !isOver()) atom();
    return treeFrom(tokens[next - 1].line, null);
  }

  function bracketed(opener: Token, isMapping: boolean): Tree {
    const closer = CLOSERS.get(opener.text)!;
    const isOver = () => at(",") || at(closer) || at(":") || at("=");
    const items: Tree[] = [], entries = new Map<string, Tree>();
    while (!at(closer)) {
      if (next + 1 >= tokens.length) throw new MalformedError(opener.line, `"${opener.text}" is never closed`);
      const keyword = tokens[next].text;
      const item = expression(isOver);
      if ((at("=") || at(":")) && next + 1 < tokens.length) {
        const key = at("=") ? keyword : item.text;
        next++;
        const value = expression(isOver);
        if (key !== undefined) entries.set(key, value);
      } else items.push(item);
      if (at(",")) next++;
    }
    const isGrouping = opener.text === "(" && items.length === 1 && !at(",", -1) && !isMapping;
    next++;
    return isGrouping ? items[0] : treeFrom(opener.line, isMapping ? entries : items);
  }

  let call = new Tree(undefined, { path, start: 1, end: 1 });
  while (next < tokens.length) {
    const { text: name, startsLine } = tokens[next];
    if (at(callee) && at("(", 1) && !at("def", -1)) {
      next += 2;
      call = bracketed(tokens[next - 1], true);
    } else if (startsLine && at("=", 1) && next + 2 < tokens.length) {
      next += 2;
      variables.set(name, expression(() => tokens[next].startsLine));
    } else next++;
  }
  return call;
}

function tokenize(text: string): Token[] {
  const lineOf = lineFinder(text);
  const tokens: Token[] = [];
  const pattern = new RegExp(TOKEN);
  let depth = 0, lastLine = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [written, prefix, quote] = match;
    if (written.startsWith("#")) continue;
    const line = lineOf(match.index);
    const token = { text: written, isString: false, line, startsLine: depth <= 0 && line > lastLine };
    if (quote) {
      const end = stringEnd(text, pattern.lastIndex, quote);
      if (end === undefined) throw new MalformedError(line, "a string is never closed");
      if (!/f/i.test(prefix)) Object.assign(token, { text: text.slice(pattern.lastIndex, end), isString: true });
      pattern.lastIndex = end + quote.length;
    } else if (CLOSERS.has(written)) depth++;
    else if (")]}".includes(written)) depth--;
    lastLine = lineOf(pattern.lastIndex - 1);
    tokens.push(token);
  }
  return tokens;
}

function stringEnd(text: string, from: number, quote: string): number | undefined {
  for (let i = from; i < text.length; i += text[i] === "\\" ? 2 : 1) {
    if (text.startsWith(quote, i)) return i;
  }
}
