/** An Angular template in a file of its own. Which component it belongs to is settled when it is linked. */

import { type CodeFacts, noFacts } from "../facts.ts";
import { templateDefinition, WHOLE_TEMPLATE } from "../templates/family.ts";
import { COMPONENT_INSTANCE } from "./names.ts";
import { AngularTemplate } from "./template.ts";

const SYNTAX =
  /\s(?:\*ng[A-Z]\w*|\[\(?[\w.-]+\)?\]|\([\w.]+\))=["']|@(?:if|for|switch) ?\(.{1,400}\) ?\{|<router-outlet\b/;

export function isAngular(path: string, source: string): boolean {
  return path.endsWith(".component.html") || (path.endsWith(".html") && SYNTAX.test(source));
}

export function scanAngular(path: string, source: string): CodeFacts {
  const code = { ...noFacts(), definitions: [templateDefinition(path, source, "Angular")] };
  new AngularTemplate(source, code, WHOLE_TEMPLATE, { is: "name", name: COMPONENT_INSTANCE, line: 1 })
    .read({ text: source, start: 0 });
  return code;
}
