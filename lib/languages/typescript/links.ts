/** The links and forms of a component's markup, as requests to paths of its own site. */

import { concat, type Field, text } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";

export const LINK_ATTRIBUTE = /^(?:href|action|method)$/;

export function addLink(attributes: readonly Field[], line: number, file: FactBuilder): void {
  const { href, action, method = text("GET") } = Object.fromEntries(attributes), url = href ?? action;
  const start = url?.is === "concat" ? url.parts[0] : url;
  if (start?.is !== "text" || !/^\/(?!\/)/.test(start.value)) return;
  const name = concat([text(`${method.is === "text" ? method.value.toUpperCase() : "ANY"} `), url]);
  (file.facts.namedUses ??= []).push({ kind: "request", space: "url", name, line, within: file.scope.definition });
}
