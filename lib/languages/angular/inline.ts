/** The templates that stand in `@Component({ template })`. */

import { memoizeWeakly } from "../../base/collections.ts";
import type { Snippet } from "../components/markup.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { AngularTemplate } from "./template.ts";

/** By the index of the decorator's call. */
const templatesIn = memoizeWeakly((_: FactBuilder) => new Map<number, Snippet>());

/** Keeps the template of a decorator until its class has been defined. */
export function noteInlineTemplate(decorator: Node, file: FactBuilder): void {
  const call = decorator.firstNamedChild;
  if (field(call, "function")?.text !== "Component") return;
  const [options] = parts(field(call, "arguments"));
  const template = field(parts(options).find((it) => field(it, "key")?.text === "template"), "value");
  if (template?.type !== "template_string" && template?.type !== "string") return;
  templatesIn(file).set(file.callAt(call!).index, {
    text: file.text(template).slice(1, -1),
    start: template.startIndex + 1,
  });
}

export function readInlineTemplates(file: FactBuilder): void {
  const templates = templatesIn(file), { source, facts } = file;
  if (templates.size === 0) return;
  facts.definitions.forEach(({ decorators = [] }, index) => {
    for (const decorator of decorators) {
      const markup = decorator.is === "call" ? templates.get(decorator.index) : undefined;
      if (markup) new AngularTemplate(source, facts, index, { is: "self" }).read(markup);
    }
  });
}
