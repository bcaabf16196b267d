/** The links and forms of a template, as requests to paths of its own site. */

import { lineFinder } from "../../base/text.ts";
import { concat, type Expr, text, UNKNOWN } from "../expr.ts";
import type { CodeFacts } from "../facts.ts";
import { WHOLE_TEMPLATE as within } from "./family.ts";
import { type Attribute, attributeOf, type Tag, tagsIn } from "./markup.ts";

/** A stretch of a template that is no markup, and what it prints. */
export interface Hole {
  start: number;
  end: number;
  value: Expr;
}

/** Characters for private use, which stand for the first of a hole and for the rest. */
const [HOLE, FILLER] = ["\ue000", "\ue001"];
const HOLES = /\ue000\ue001*/;
const OWN_PATH = /^\/(?!\/)/;
const FORMAT_VERB = /%[dsv]/;
const HTMX = /^(?:data-)?hx-(get|post|put|patch|delete)$/;
/** A form sends the methods that browsers lack as a field. */
const METHOD_FIELD = /(?:@method|method_field)\(\s*["'](\w+)|name=["']_method["'][^<>]{0,80}?value=["'](\w+)/;
const LONGEST_FORM = 20_000;

/** Adds the requests that the attributes of the markup make. The `holes` are in order. */
export function addLinks(code: CodeFacts, source: string, holes: readonly Hole[]): void {
  const lineAt = lineFinder(source), printedAt = new Map(holes.map(({ start, value }) => [start, value]));
  for (const tag of tagsIn(withoutHoles(source, holes))) {
    for (const attribute of tag.attributes) {
      const printed = printedAt.get(attribute.offset);
      // What any other function gives is worked out when the file is linked.
      const made = pathMadeBy(printed, code) ??
        (printed?.is === "call" && methodOf(attribute, tag, source) ? [printed] : undefined);
      const method = methodOf(attribute, tag, source) ??
        (made && (/^(?:src|href)$/.test(attribute.name) ? "GET" : "ANY"));
      if (!method || !(made || OWN_PATH.test(attribute.value))) continue;
      const written = made ? attribute.value.replace(HOLES, "") : attribute.value;
      addRequest(code, method, [...made ?? [], ...partsOf(written, HOLES)], lineAt(attribute.offset));
    }
  }
}

export function addRequest(code: CodeFacts, method: string, path: Expr[], line: number): void {
  const name = concat([text(`${method} `), ...path]);
  (code.namedUses ??= []).push({ kind: "request", space: "url", name, line, within });
}

/** A text, with an unknown part wherever `gap` matches. */
export function partsOf(written: string, gap: RegExp): Expr[] {
  return written.split(gap).flatMap((part) => [UNKNOWN, text(part)]).slice(1);
}

/** The method by which a browser requests the URL in an attribute, if it is known to. */
export function methodOf({ name }: Pick<Attribute, "name">, tag: Tag, source: string): string | undefined {
  if (name === "href") {
    return tag.name === "a" ? attributeOf(tag, "data-method")?.value.toUpperCase() ?? "GET" : undefined;
  }
  if (name === "formaction") return attributeOf(tag, "formmethod")?.value.toUpperCase() ?? "ANY";
  if (name !== "action" || tag.name !== "form") return HTMX.exec(name)?.[1].toUpperCase();
  const [, directive, field] = METHOD_FIELD.exec(source.slice(tag.end, tag.end + LONGEST_FORM).split("</form", 1)[0]) ??
    [];
  const method = directive ?? field ?? (attributeOf(tag, "method") ?? attributeOf(tag, "th:method"))?.value ?? "GET";
  return /^[a-z]+$/i.test(method) ? method.toUpperCase() : "ANY";
}

export function withoutHoles(source: string, holes: readonly Pick<Hole, "start" | "end">[]): string {
  const parts = holes.map(({ start, end }, at) =>
    source.slice(holes[at - 1]?.end ?? 0, start) + HOLE + FILLER.repeat(end - start - 1)
  );
  return parts.join("") + source.slice(holes.at(-1)?.end ?? 0);
}

/** The path that a function such as `url("/books")` or `path "/feed/%d" .ID` puts under the site's root. */
function pathMadeBy(printed: Expr | undefined, { calls }: CodeFacts): Expr[] | undefined {
  const { callee, args: [path] = [] } = printed?.is === "call" ? calls[printed.index] : { callee: UNKNOWN };
  if (callee.is !== "name" || !/^(?:secure_)?url$|^printf$|(?:Path|URL)$|^path$/.test(callee.name) || !path) {
    return undefined;
  }
  const [first, ...rest] = path.is === "concat" ? path.parts : [path];
  if (first.is !== "text") return undefined;
  const start = callee.name.endsWith("url") && /^\w[^:]*$/.test(first.value) ? `/${first.value}` : first.value;
  return OWN_PATH.test(start)
    ? [...partsOf(start, FORMAT_VERB), ...rest.map((it) => it.is === "text" ? it : UNKNOWN)]
    : undefined;
}
