import { concat, type Expr, text, UNKNOWN } from "../expr.ts";
import { partsOf } from "../templates/links.ts";
import { LINK_ATTRIBUTE } from "../typescript/links.ts";
import { camelCase } from "../typescript/names.ts";
import { componentSyntax } from "./component.ts";
import { type Attribute, type Element, elementsOf } from "./elements.ts";
import { interpolationsIn, type Outline, type Tag, type Template } from "./markup.ts";
import { vueScope } from "./vue_scope.ts";

const DIRECTIVE = /^(?:[:@#.]|v-)/;
const PROPERTY = /^(?::|v-bind:|v-model:|(?!v-))(?!(?:class|style|key|ref)$|data-|aria-)(\w[\w-]*)/;
const SLOT = /^(?:#|v-slot|slot-scope$)/;
const LISTENER = /^(?:@|v-on:)([\w:-]+)/;
const LOOP_JOINT = /\s(?:in|of)\s/;

function templateOf({ markup }: Outline): Template {
  const template: Template = { tags: [], expressions: [], declarations: [] };
  const start = markup.search(/^<template[\s>]/m);
  if (start === -1) return template;
  const body = { text: markup.slice(start, markup.lastIndexOf("</template>")), start };
  const elements = elementsOf(body);
  // What stands under `v-pre` is shown as it is written.
  const verbatim = elements.filter(({ attributes }) => attributes.some(({ name }) => name === "v-pre"));
  const isCode = (it: { start: number }) => !verbatim.some(({ start, end }) => start <= it.start && it.start < end);

  template.expressions = interpolationsIn(body).filter(isCode);
  for (const element of elements.filter(isCode)) {
    const tag: Tag = { text: element.name, start: element.start, properties: [], listeners: [] };
    template.tags.push(tag);
    for (const attribute of element.attributes) readAttribute(attribute, element, tag, template);
  }
  return template;
}

function readAttribute({ name, start, value }: Attribute, element: Element, tag: Tag, template: Template): void {
  const property = PROPERTY.exec(name)?.[1];
  if (property) tag.properties.push({ text: camelCase(property), start });
  if (!value) {
    // `:size` stands for `:size="size"`.
    if (/^:\w+$/.test(name)) template.expressions.push({ text: name.slice(1), start: start + 1 });
    return;
  }
  if (property && LINK_ATTRIBUTE.test(property)) {
    (tag.link ??= []).push([property, DIRECTIVE.test(name) ? stringIn(value.text) : text(value.text)]);
  }
  const event = LISTENER.exec(name)?.[1], joint = name === "v-for" && LOOP_JOINT.exec(value.text);
  if (event) tag.listeners.push({ event: camelCase(event), handler: value });
  else if (SLOT.test(name)) template.declarations.push({ clause: value.text, extent: element });
  else if (joint) {
    const from = joint.index + joint[0].length, over = { text: value.text.slice(from), start: value.start + from };
    template.declarations.push({ clause: value.text.slice(0, joint.index), extent: element, over });
  } else if (DIRECTIVE.test(name)) template.expressions.push(value);
}

/** What is constant of an expression that is one string. */
function stringIn(code: string): Expr {
  const written = /^\s*(?:`([^`]*)`|'([^']*)')\s*$/.exec(code);
  return written ? concat(partsOf(written[1] ?? written[2], /\$\{[^{}]*\}/)) : UNKNOWN;
}

export const syntax = componentSyntax({ templateOf, scopeOf: vueScope });
