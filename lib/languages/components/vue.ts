import { componentSyntax } from "./component.ts";
import { type Outline, snippetsOf, type Template } from "./markup.ts";

const TAG = /<([A-Z][\w.]*|[a-z]\w*(?:-\w+)+)(?=[\s/>])/dg;
const INTERPOLATION = /\{\{((?:[^{}]|\{(?!\{)|\}(?!\})){1,2000})\}\}/dg;
const DIRECTIVE = /\s([:@#]|v-)([^\s="'<>]{0,200})\s*=\s*(?:"([^"]*)"|'([^']*)')/dg;
const LOOP_JOINT = /\s(?:in|of)\s/;

/** Only `<script setup>` puts its names in the template's scope. Otherwise they are the instance's, and not traced. */
function templateOf({ scripts, markup }: Outline): Template {
  const template: Template = { tags: [], expressions: [], declarations: [] };
  const start = markup.search(/^<template[\s>]/m);
  if (start === -1 || !scripts.some(({ attributes }) => /\bsetup\b/.test(attributes))) return template;
  const body = { text: markup.slice(start, markup.lastIndexOf("</template>")), start };

  template.tags = snippetsOf(TAG, body).map((tag) => ({
    ...tag,
    text: tag.text.replace(/(?:^|-)(\w)/g, (_, initial) => initial.toUpperCase()),
  }));
  // What stands under `v-pre` is shown as it is written.
  if (!/\sv-pre[\s>]/.test(body.text)) template.expressions = snippetsOf(INTERPOLATION, body);
  for (const match of body.text.matchAll(DIRECTIVE)) {
    const [name, text] = [match[1] + match[2], match[3] ?? match[4]];
    const offset = start + (match.indices![3] ?? match.indices![4])![0];
    const joint = name === "v-for" ? LOOP_JOINT.exec(text) : null;
    const declared = /^(?:#|v-slot)/.test(name) ? text.length : joint ? joint.index + joint[0].length : 0;
    template.declarations.push(text.slice(0, declared));
    template.expressions.push({ text: text.slice(declared), start: offset + declared });
  }
  return template;
}

export const syntax = componentSyntax({ templateOf });
