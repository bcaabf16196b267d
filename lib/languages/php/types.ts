/** PHP's types. Declarations and docblocks write them alike, so both are read from their text. */

import { either, type Expr, NULL, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { lineOf } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { reference } from "./names.ts";

const LONGEST_TYPE = 300;
const LONGEST_DOCBLOCK = 8000;
const LISTS = /^(?:array|list|iterable|non-empty-(?:array|list)|\\?(?:Generator|Iterator|Traversable))$/;
/** Laravel's generic types that hold models. */
const QUERIES = /(?:^|\\)(?:Builder|(?:Eloquent)?Collection|(?:Has|Morph|MorphTo|BelongsTo)Many)$/;
const SCALARS = /^(?:null|void|never|bool(?:ean)?|true|false|int(?:eger)?|float|double|string)$/i;
const OPEN = /^(?:mixed|object|callable|resource|array|list|iterable|scalar|numeric|parent)$|-/i;

/** Splits at the separators that stand outside all brackets. */
function split(written: string, separators: string): string[] {
  const pieces = [""];
  let depth = 0;
  for (const character of written) {
    if ("<({[".includes(character)) depth++;
    else if (">)}]".includes(character)) depth--;
    if (depth === 0 && separators.includes(character)) pieces.push("");
    else pieces[pieces.length - 1] += character;
  }
  return pieces.map((piece) => piece.trim()).filter((piece) => piece !== "");
}

function parseType(written: string, line: number, file: FactBuilder): Expr {
  const parse = (inner: string) => parseType(inner, line, file);
  const options = split(written, "|&");
  if (options.length > 1) return either(options.map(parse));
  if (written.startsWith("?")) return parse(written.slice(1));
  if (written.endsWith("[]")) return { is: "collection", element: parse(written.slice(0, -2)) };
  if (written.startsWith("(") && written.endsWith(")")) return parse(written.slice(1, -1));
  if (/^(?:self|static|\$this)$/.test(written)) return file.self();
  const [, name, args] = /^([\p{L}_\\][\p{L}\d_\\-]*)(?:<(.*)>)?$/u.exec(written) ?? [];
  const element = args && LISTS.test(name) ? split(args, ",").at(-1) : undefined;
  if (element) return { is: "collection", element: parse(element) };
  const model = args && QUERIES.test(name) ? split(args, ",").find((arg) => !SCALARS.test(arg)) : undefined;
  if (model) return { is: "collection", element: parse(model) };
  if (name === undefined || OPEN.test(name) || isTemplate(name)) return UNKNOWN;
  return SCALARS.test(name) ? NULL : reference(name, "class", line, file);
}

/** By custom, a type parameter is called `T` or `TValue`. */
function isTemplate(name: string): boolean {
  return /^T(?:[A-Z][a-z]\w*)?$/.test(name);
}

/** The tags of the docblock above a declaration. */
export class Docblock {
  readonly #lines: string[];
  readonly #start: number;

  constructor(node: Node, private readonly file: FactBuilder) {
    const comment = file.comments.above(lineOf(node));
    this.#lines = comment?.text.startsWith("/**") ? comment.text.slice(0, LONGEST_DOCBLOCK).split("\n") : [];
    this.#start = comment?.start ?? 0;
  }

  /** The type that a tag gives; to `variable`, if it names one. */
  tagged(tag: "var" | "param" | "return", variable?: string): Expr | undefined {
    for (const [row, text] of this.#lines.entries()) {
      const at = text.indexOf(`@${tag} `);
      if (at === -1) continue;
      const [written, next] = split(text.slice(at, at + LONGEST_TYPE).replace(/\*\/$/, ""), " \t").slice(1);
      const isOfAnother = tag === "param" ? next !== variable : tag === "var" && next?.[0] === "$" && next !== variable;
      if (written === undefined || isOfAnother) continue;
      const type = parseType(written, this.#start + row, this.file);
      return type.is === "unknown" ? undefined : type;
    }
  }

  /** The declared type, or the documented one where the declaration names no class. */
  typeOf(declared: Node | undefined, tag: "var" | "param" | "return", variable?: string): Expr | undefined {
    const type = declared && declaredType(declared, this.file);
    const rows = type && isEloquentQuery(type, this.file) ? this.tagged(tag, variable) : undefined;
    if (rows?.is === "collection" && rows.element.is !== "unknown") return rows;
    return type && type.is !== "unknown" ? type : this.tagged(tag, variable) ?? type;
  }
}

export function declaredType(node: Node, file: FactBuilder): Expr {
  const written = file.text(node);
  return written.length <= LONGEST_TYPE ? parseType(written, lineOf(node), file) : UNKNOWN;
}

/** Whether a type is a builder, a collection or a relation of Eloquent. */
export function isEloquentQuery(type: Expr, { facts }: FactBuilder): boolean {
  if (type.is !== "member" || type.of.is !== "import") return false;
  const name = `${facts.imports[type.of.index].specifier}.${type.name}`;
  return /^Illuminate\.Database\.Eloquent\.(?:Builder|Collection|Relations\.\w+)$/.test(name);
}
