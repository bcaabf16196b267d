/** Python's classes and functions. */

import { firstSentence } from "../../base/text.ts";
import { type Expr, lastName, UNKNOWN } from "../expr.ts";
import type { Base, SymbolKind, Visibility } from "../facts.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, parts, signatureOf } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { annotation } from "./annotations.ts";
import { bindInClass } from "./class_scope.ts";
import { expression, stringContent } from "./expressions.ts";

const PROPERTY_DECORATOR = /^(?:(?:cached_|hybrid_|abstract|class|lazy_?)?property|setter|getter|deleter)$/;

/** A leading underscore marks a name as not for users, except in `__init__` and its like. */
export function visibilityOf(name: string): Visibility {
  return name.startsWith("_") && !/^__\w+__$/.test(name) ? "private" : "public";
}

/** The string that a statement consists of. */
export function bareString(statement: Node | null | undefined): Node | undefined {
  const first = statement?.type === "expression_statement" ? statement.firstNamedChild : undefined;
  return first?.type === "string" ? first : undefined;
}

/** The first sentence of a docstring, without reStructuredText's roles and underlined titles. */
export function docstringSummary(string: Node | undefined, file: FactBuilder): string | undefined {
  if (!string) return undefined;
  const prose = stringContent(string, file).slice(0, 4000)
    .replace(/^\s*\S.*\n[ \t]*([~=-])\1{2,}[ \t]*\n/, "")
    .split(/^[ \t]*(?::\w[\w ]*:(?!`)|(?:Args|Returns|Raises|Parameters):|>>> |\.\. \w+::)/m, 1)[0]
    .replace(/(?::\w+){1,2}:`[~!.]?([^`<]*?) ?(?:<[^`]*>)?`/g, "`$1`")
    .replaceAll("``", "`");
  return firstSentence(prose) || undefined;
}

/** Whether the node being visited stands directly in a class that is a definition. */
export function isInClassBody(file: FactBuilder): boolean {
  return !file.scope.isLocal && file.enclosing?.kind === "class";
}

function decoratorNames(decorated: Node, file: FactBuilder): string[] {
  const decorators = decorated.type === "decorated_definition" ? parts(decorated).slice(0, -1) : [];
  return decorators.map((decorator) => /(\w*)\s*(?:\(|#|$)/.exec(file.text(decorator).slice(0, 200))![1]);
}

function kindOfFunction(name: string, decorators: string[], file: FactBuilder): SymbolKind {
  if (!isInClassBody(file)) return "function";
  if (name === "__init__") return "constructor";
  return decorators.some((decorator) => PROPERTY_DECORATOR.test(decorator)) ? "property" : "method";
}

/** Defines the class or function `node`; `outer` is the same with its decorators. */
export function define(node: Node, outer: Node, file: FactBuilder): void {
  const name = file.text(field(node, "name")!);
  const body = field(node, "body");
  const isClass = node.type === "class_definition";
  const value = isClass ? undefined : file.functionAt(node);
  const written = outer === node ? [] : parts(outer).slice(0, -1).map((decorator) => expression(decorator, file));
  const draft = {
    name,
    signature: signatureOf(node, body),
    doc: docstringSummary(bareString(parts(body)[0]), file),
    end: lastLineOfCode(node),
    value,
    decorators: written.length > 0 ? written : undefined,
  };
  if (file.scope.isLocal) {
    // A further definition of the name takes over from where it stands.
    const visibleFrom = file.scope.names?.has(name) ? outer.startIndex : 0;
    file.declare(name, { value, decorators: draft.decorators }, visibleFrom);
    // A class inside a function is no symbol, so its methods could not be told from others of their names.
    if (!isClass && outer.parent!.parent?.type !== "class_definition") file.defineLocal(outer, draft);
    return;
  }
  const decorators = decoratorNames(outer, file);
  bindInClass(name, outer, isClass, file);
  file.define(outer, {
    ...draft,
    kind: isClass ? "class" : kindOfFunction(name, decorators, file),
    visibility: visibilityOf(name),
    isStatic: decorators.includes("staticmethod") || decorators.includes("classmethod") || undefined,
    isDeclaration: decorators.includes("overload") || decorators.includes("abstractmethod") || undefined,
  }, isClass ? body : undefined);
}

/** A block takes in the comments that follow it, which are no part of the definition. */
function lastLineOfCode(node: Node): number {
  let last = node;
  for (let next; (next = last.children.findLast((child) => !child.isExtra)) && last.type !== "string";) last = next;
  return last.endPosition.row + 1;
}

/** The decorated definition around `node`, or `node` itself. */
function withDecorators(node: Node, file: FactBuilder): Node {
  const parent = node.parent!;
  if (parent.type === "decorated_definition") return parent;
  define(node, node, file);
  return node;
}

export function declareTypeParameters(list: Node | undefined, file: FactBuilder): void {
  parts(list).forEach((parameter, typeParameter) => {
    const [name, bound] = parameter.firstNamedChild?.type === "constrained_type"
      ? parts(parameter.firstNamedChild)
      : [parameter];
    file.declare(file.text(name), { type: bound && annotation(bound, file), typeParameter });
  });
}

export function enterClass(node: Node, file: FactBuilder): void {
  withDecorators(node, file);
  if (!file.scope.isLocal) declareTypeParameters(field(node, "type_parameters"), file);
  const bases = parts(field(node, "superclasses")).filter((base) => base.type !== "keyword_argument")
    .map((base): Base => ({ relation: "extends", type: annotation(base, file) }));
  if (file.scope.isLocal) {
    for (const { type } of bases) file.mention({ is: "instance", type });
    return file.openBlock(node, { hidesSelf: true });
  }
  const definition = file.enclosing!;
  if (bases.length > 0) definition.bases = bases;
  const options = parts(field(node, "superclasses")).filter((base) => base.type === "keyword_argument");
  if (options.length === 0) return;
  definition.value = {
    is: "record",
    fields: options.map((it) => [file.text(field(it, "name")!), expression(field(it, "value"), file)]),
  };
}

export function enterFunction(node: Node, file: FactBuilder): void {
  const decorators = node.type === "lambda" ? [] : decoratorNames(withDecorators(node, file), file);
  const isMethod = node.type !== "lambda" && !file.scope.isLocal && file.enclosing!.kind !== "function";
  // Defaults and annotations are evaluated outside the function, where only its type parameters are seen.
  const typeParameters = field(node, "type_parameters");
  if (typeParameters) file.openBlock(node);
  declareTypeParameters(typeParameters, file);
  const parameters = parts(field(node, "parameters")).flatMap((parameter) => describeParameter(parameter, file));
  const returns = field(node, "return_type") && annotation(field(node, "return_type"), file);

  const facts = file.openFunction(node);
  facts.returns = decorators.some((name) => /^(?:async)?contextmanager$/.test(name)) && returns?.is === "collection"
    ? returns.element
    : returns;
  if (isMethod && !decorators.includes("staticmethod") && parameters.length > 0) {
    const { name } = parameters.shift()!;
    const takesClass = decorators.includes("classmethod") || /^(?:cls|mcs)$/.test(name);
    file.declare(name, takesClass ? { type: { is: "typeof", of: file.self() } } : { value: file.self() });
  }
  for (const { name, ...draft } of parameters) file.parameter(name, draft);
  if (node.type === "lambda") file.returns(expression(field(node, "body"), file));
}

interface Parameter {
  name: string;
  type?: Expr;
  fallback?: Expr;
  isRest?: true;
}

function describeParameter(node: Node, file: FactBuilder): Parameter[] {
  if (node.type.endsWith("_separator")) return [];
  const target = field(node, "name") ?? (node.type === "typed_parameter" ? parts(node)[0] : node);
  const written = field(node, "type") && annotation(field(node, "type"), file);
  if (!target.type.endsWith("splat_pattern")) {
    const fallback = field(node, "value") && expression(field(node, "value"), file);
    return [{ name: file.text(target), type: written, fallback }];
  }
  const key = target.type === "dictionary_splat_pattern" ? UNKNOWN : undefined;
  const type: Expr = { is: "collection", element: written ?? UNKNOWN, key };
  return [{ name: file.text(target).replace(/^\*+/, ""), type, isRest: true }];
}

/** The bound of `TypeVar("T", bound=Box)`, or what `NewType("Id", int)` wraps; undefined for any other value. */
export function typeMadeBy(value: Node | undefined, file: FactBuilder): Expr | undefined {
  const maker = value?.type === "call" ? lastName(expression(field(value, "function"), file)) : undefined;
  const args = parts(field(value, "arguments"));
  if (maker === "NewType") return annotation(args[1], file);
  if (maker !== "TypeVar") return undefined;
  return annotation(field(args.find((it) => field(it, "name")?.text === "bound"), "value"), file);
}
