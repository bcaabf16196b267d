/** Thymeleaf's templates, whose expressions stand in attributes. An element's variables last to its closing tag. */

import { type Expr, text, UNKNOWN } from "../expr.ts";
import type { CodeFacts } from "../facts.ts";
import { ExpressionReader } from "./expressions.ts";
import { addRequest, methodOf, partsOf } from "./links.ts";
import { type Attribute, type Tag, tagsIn } from "./markup.ts";
import { stretchesIn } from "./stretches.ts";
import { TemplateFacts } from "./template_facts.ts";

const PREFIX = /^(?:th:|data-th-|layout:)/;
/** The attributes that give variables to the others of their element, in the order in which they run. */
const BINDING = ["fragment", "each", "object", "with"];
const INCLUDING = /^(?:replace|insert|include|decorate)$/;
/** `${…}`, and `*{…}` on the object that `th:object` has selected. */
const EXPRESSION = /([$*])\{\{?([^{}]{1,2000})\}/g;
const SELECTED = "*";
const TEMPLATE_NAME = /^\s*(?:~\{\s*)?'?([\w/.-]+)'?\s*(?:::|\}|$)/;
const LINK = /^\s*@\{\s*[|']?(\/(?!\/).*)\}\s*$/s;
const UNKNOWN_IN_LINK = /'\s*\+\s*[$*]\{[^{}]*\}(?:\s*\+\s*')?|__[$*]\{[^{}]*\}__|[$*]?\{[^{}]*\}/;

export function scanThymeleaf(path: string, source: string): CodeFacts {
  const file = new TemplateFacts(path, source, "Thymeleaf");
  let textStart = 0;
  for (const tag of tagsIn(source)) {
    readInlined(source.slice(textStart, tag.start), textStart, file);
    textStart = tag.end;
    if (!tag.isClosing) readElement(tag, file);
    if (tag.isClosing || tag.isEmpty) file.close(tag.name);
  }
  readInlined(source.slice(textStart), textStart, file);
  return file.finish();
}

function readInlined(content: string, offset: number, file: TemplateFacts): void {
  for (const { code, from } of stretchesIn(content, /\[[[(](?=[$*#@|])/g, (it) => it === "[[" ? "]]" : ")]")) {
    expressionsIn({ value: code, offset: offset + from }, file).forEach((it) => file.mention(it));
  }
}

function readElement(tag: Tag, file: TemplateFacts): void {
  const rank = ({ name }: Attribute) => BINDING.includes(name) ? BINDING.indexOf(name) : BINDING.length;
  const own = tag.attributes.filter(({ name }) => PREFIX.test(name))
    .map((it) => ({ ...it, name: it.name.replace(PREFIX, "") })).sort((a, b) => rank(a) - rank(b));
  file.open(tag.name);
  for (const attribute of own) {
    if (attribute.name === "with") readWith(attribute, file);
    else readAttribute(attribute, tag, file);
  }
}

function readAttribute(attribute: Attribute, tag: Tag, file: TemplateFacts): void {
  const { name, value, offset } = attribute, found = expressionsIn(attribute, file);
  const only = found.length === 1 ? found[0] : UNKNOWN;
  found.forEach((it) => file.mention(it));
  if (name === "object") file.declare(SELECTED, only);
  else if (name === "fragment") {
    for (const [parameter] of value.matchAll(/(?<=[(,]\s{0,8})\w+/g)) file.declare(parameter);
  } else if (name === "each") {
    const [element, status] = value.split(":", 1)[0].match(/\w+/g) ?? [];
    if (element) file.declare(element, { is: "iterated", of: only });
    if (status) file.declare(status);
  } else if (INCLUDING.test(name)) {
    const template = TEMPLATE_NAME.exec(value)?.[1];
    if (template && template !== "this") file.include(text(template), offset);
  } else readLink(attribute, tag, file);
}

function readWith({ value, offset }: Attribute, file: TemplateFacts): void {
  for (const { 1: name, 2: written, indices } of value.matchAll(/\b(\w+)\s*=((?:[^,{]|\{[^{}]*\})*)/dg)) {
    const found = expressionsIn({ value: written, offset: offset + indices![2]![0] }, file);
    found.forEach((it) => file.mention(it));
    file.declare(name, found.length === 1 && /^\s*[$*]\{[^{}]*\}\s*$/.test(written) ? found[0] : UNKNOWN);
  }
}

function readLink(attribute: Attribute, tag: Tag, file: TemplateFacts): void {
  const path = LINK.exec(attribute.value)?.[1], method = path && methodOf(attribute, tag, file.source);
  if (!path || !method) return;
  // What follows in parentheses are its parameters.
  const bare = path.replace(/\((?![^{}]*\}).*|\(\s*\w+\s*=.*/s, "").replace(/[|']\s*$/, "");
  addRequest(file.code, method, partsOf(bare, UNKNOWN_IN_LINK), file.lineAt(attribute.offset));
}

function expressionsIn({ value, offset }: Pick<Attribute, "value" | "offset">, file: TemplateFacts): Expr[] {
  return value.matchAll(EXPRESSION).map(({ 0: whole, 1: sigil, 2: code, index }) => {
    const from = offset + index + whole.length - code.length - 1, selected = file.name(SELECTED, from);
    const isOfSelected = sigil === SELECTED && selected.local !== undefined;
    const reader = new ExpressionReader(
      code,
      from,
      file,
      isOfSelected ? (it) => file.member(selected, it.text, it.offset) : undefined,
    );
    const first = reader.expression();
    reader.mentionRest();
    return first;
  }).toArray();
}
