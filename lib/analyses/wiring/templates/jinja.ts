/** Django's and Jinja's templates, as Django, Flask, Starlette and Jinja itself render them. */

import { type Expr, lastName } from "../../../languages/expr.ts";
import type { Call } from "../../../languages/facts.ts";
import { FILTER } from "../../../languages/templates/family.ts";
import type { LinkedSymbol } from "../../../link/units.ts";
import { instanceOf, siteOf, type Value } from "../../../link/values.ts";
import { argumentOf, keywordOf } from "../../calls.ts";
import { SPACE } from "../spaces.ts";
import type { Convention, Wiring } from "../wiring.ts";
import { type Frame, overlaid } from "./contexts.ts";
import { type Part, templatesEndingIn, type Variables } from "./engine.ts";
import { type RenderCall, RenderCalls } from "./render_calls.ts";
import { ScannedEngine } from "./scanned_engine.ts";

export class JinjaEngine extends ScannedEngine {
  find(name: string): Part[] {
    return templatesEndingIn([`templates/${name}`, name], this.file);
  }
}

const RENDERING =
  /^(?:render|render_to_(?:string|response)|(?:render|stream)_template|(?:Simple)?TemplateResponse|as_view)$/;
const LOADING = /^(?:get|select|get_or_select)_template$/;
const TEMPLATE_FIELD = /^(?:\w+_)?template(?:_name)?$/;
const REGISTERING = /^(?:(?:app_)?template_(?:filter|global)|filter|tag|(?:simple|simple_block|inclusion)_tag)$/;
const ADDING = /^(?:add_(?:app_)?template_(?:filter|global)|filter|tag)$/;

function read(call: Call, frame: Frame, file: Wiring): RenderCall | undefined {
  const { callee, args, named = [] } = call, spelt = lastName(callee) ?? "";
  if (!RENDERING.test(spelt) && !LOADING.test(spelt)) return undefined;
  if (spelt === "as_view") return { name: keywordOf(call, "template_name") };
  if (file.symbolNamed(callee, frame)) return undefined;
  if (LOADING.test(spelt)) return { name: args[0] };
  const outside = file.outsideName(callee, frame) ?? "";
  if (spelt === "render" && !/^django\.(?:shortcuts\.render|.*\.render_to_string)$/.test(outside)) {
    const loader = callee.is === "member" ? file.origins.callBehind(callee.of, frame) : undefined;
    const isLoaded = loader?.site.unit === frame.unit && LOADING.test(lastName(loader.call.callee) ?? "");
    return isLoaded ? { name: loader.call.args[0], data: args, fields: named } : undefined;
  }
  if (spelt.endsWith("_template")) return { name: args[0], data: args.slice(1), fields: named };
  // Starlette takes the request first, or not at all.
  const hasRequest = outside === "django.shortcuts.render" ||
    (spelt === "TemplateResponse" && lastName(args[0] ?? callee)?.startsWith("req"));
  const at = hasRequest ? 1 : 0;
  return {
    name: argumentOf(call, at, "template_name") ?? keywordOf(call, "name") ?? keywordOf(call, "template"),
    data: [argumentOf(call, at + 1, "context")],
    fields: hasRequest && args[0] ? [["request", args[0]]] : [],
  };
}

/** A class of views, forms or widgets names its template in a field. */
function wireClasses(file: Wiring, calls: RenderCalls): void {
  const { unit } = file;
  unit.body.definitions.forEach(({ name, kind, value, start: line }, index) => {
    if (kind !== "field" || value?.is !== "text" || !TEMPLATE_FIELD.test(name) || !/\.\w+$/.test(value.value)) return;
    const type = unit.symbolAt(index).owner!, renderer = calls.renderer();
    const variables = () => name === "template_name" ? variablesOfView(type, file, calls) : new Map();
    renderer.render({ unit, line, within: type.index }, renderer.engine.find(value.value), variables);
  });
}

function variablesOfView(view: LinkedSymbol, file: Wiring, { contexts }: RenderCalls): Variables {
  const { evaluator } = file, self = instanceOf(view), variables = new Map<string, Value>([["view", self]]);
  const memberNamed = (name: string) => evaluator.members.findInherited(self, name);
  const [model, ownName, method] = ["model", "context_object_name", "get_context_data"].map(memberNamed);
  const held = model && evaluator.content(model), bases = file.outsideBases(view).join();
  if (held?.is === "symbols" && /(?:List|Detail|Update|Delete)View\b/.test(bases)) {
    const element = instanceOf(held.group[0]), suffix = /ListView\b/.test(bases) ? "_list" : "";
    const given = ownName && file.origins.text(ownName.group[0].definition.value, siteOf(ownName.group[0]));
    for (const name of [`object${suffix}`, given ?? held.group[0].name.toLowerCase() + suffix]) {
      variables.set(name, suffix ? { is: "collection", element } : element);
    }
  }
  return overlaid(variables, method ? contexts.returnedBy(method.group[0]) : new Map());
}

function nameInTemplates(registrar: string, name: string): string {
  return registrar.includes("filter") ? FILTER + name : name;
}

function wireDecorated(file: Wiring, calls: RenderCalls): void {
  const { unit } = file, { definitions, calls: all } = unit.body;
  definitions.forEach(({ decorators = [] }, index) => {
    for (const decorator of decorators) {
      const call = decorator.is === "call" ? all[decorator.index] : undefined, callee = call?.callee ?? decorator;
      if (!isRegistrar(callee, REGISTERING, file)) continue;
      const symbol = unit.symbolAt(index), registrar = lastName(callee)!, isInclusion = registrar === "inclusion_tag";
      const textOf = (it: Expr | undefined) => file.origins.text(it, { unit });
      const name = call && textOf(isInclusion ? keywordOf(call, "name") : argumentOf(call, 0, "name"));
      file.giveName(symbol, SPACE.templateFunction, nameInTemplates(registrar, name ?? symbol.name));
      const template = call && isInclusion ? textOf(argumentOf(call, 0, "filename")) : undefined;
      if (!template) continue;
      const renderer = calls.renderer(), spot = { unit, within: index, line: call!.start };
      renderer.render(spot, renderer.engine.find(template), () => calls.contexts.returnedBy(symbol));
    }
  });
}

/** Django's registrars have common names, and count on a `Library` only. */
function isRegistrar(callee: Expr, names: RegExp, file: Wiring): boolean {
  if (callee.is !== "member" || !names.test(callee.name)) return false;
  if (callee.name.includes("template_")) return true;
  return callee.of.is === "name" && callee.of.local === undefined &&
    /\.Library\(\)$/.test(file.outsideName(callee.of, { unit: file.unit }) ?? "");
}

/** `register.filter("name", f)`, `app.add_template_filter(f)`, `env.filters["name"] = f`, `env.globals.update(name=f)`. */
function wireAdded(file: Wiring): void {
  const { unit } = file, { calls, mentions } = unit.body;
  const give = (registrar: string, name: string | undefined, value: Expr | undefined, within: number | undefined) => {
    const symbol = value && file.symbolNamed(value, { unit, within });
    if (symbol) file.giveName(symbol, SPACE.templateFunction, nameInTemplates(registrar, name ?? symbol.name));
  };
  const tableIn = (expr: Expr) =>
    expr.is === "member" && /^(?:filters|globals)$/.test(expr.name) ? expr.name : undefined;
  for (const { callee, args, named = [], within } of calls) {
    const table = callee.is === "member" && callee.name === "update" && tableIn(callee.of);
    if (table) {
      for (const [name, value] of args[0]?.is === "record" ? args[0].fields : named) give(table, name, value, within);
    }
    if (!isRegistrar(callee, ADDING, file)) continue;
    const name = [...args, ...named.map(([, it]) => it)].find((it) => it.is === "text");
    give(lastName(callee)!, name?.value, args.find((it) => it.is !== "text"), within);
  }
  for (const { value, storedIn, within } of mentions) {
    const table = storedIn && tableIn(storedIn);
    if (table && value.is === "record") give(table, ...value.fields[0], within);
  }
}

export const jinja: Convention = {
  families: ["python"],
  wire(file) {
    const calls = new RenderCalls(file, { engineFor: (it) => new JinjaEngine(it), read });
    calls.wire();
    wireClasses(file, calls);
    wireDecorated(file, calls);
    wireAdded(file);
  },
};
