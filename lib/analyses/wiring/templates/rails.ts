/** What the controllers, mailers, helpers and components of Rails render, most of it without saying so. */

import { nameOf, withoutExtension } from "../../../base/paths.ts";
import { lastName } from "../../../languages/expr.ts";
import type { Call } from "../../../languages/facts.ts";
import type { LinkedSymbol } from "../../../link/units.ts";
import { instanceOf, type Value } from "../../../link/values.ts";
import { keywordOf } from "../../calls.ts";
import type { Convention, Spot, Wiring } from "../wiring.ts";
import { overlaid } from "./contexts.ts";
import { isTemplate, nearestTemplates, OBJECT, type Part } from "./engine.ts";
import { ErbEngine } from "./erb.ts";
import { namesakeClassOf, RailsHelpers } from "./rails_helpers.ts";
import { Renderer } from "./renderer.ts";

/** It gives the folder of the class's views. */
const RENDERING_CLASS = /(?:^|\/)app\/(?:controllers\/(.+)_controller|mailers\/(.+_mailer))\.rb$/;
const RENDERING_FOLDER = /(?:^|\/)app\/(?:controllers|mailers|helpers|components|models)\//;
const RENDER = /^render(?:_to_string)?$/;

class RailsViews {
  readonly #engine: ErbEngine;
  readonly #renderer: Renderer;
  readonly #folder?: string;

  constructor(private readonly file: Wiring) {
    this.#engine = new ErbEngine(file);
    this.#renderer = new Renderer(file, this.#engine);
    this.#folder = RENDERING_CLASS.exec(file.unit.path)?.slice(1).find(Boolean);
  }

  wire(): void {
    const { unit } = this.file, type = namesakeClassOf(unit);
    for (const call of unit.body.calls) this.#wireCall(call);
    if (type && this.#folder) this.#wireActions(type, this.#folder);
    if (type && unit.path.includes("components/")) {
      const sidecars = [".html.erb", ".erb", `/${withoutExtension(nameOf(unit.path))}.html.erb`]
        .map((ending) => withoutExtension(unit.path) + ending);
      this.#render(
        { unit, within: type.index, line: type.start },
        nearestTemplates(sidecars, this.file),
        instanceOf(type),
      );
    }
  }

  /** An action renders the views of its name, and needs no method for that. */
  #wireActions(type: LinkedSymbol, folder: string): void {
    const { unit, evaluator } = this.file, self = instanceOf(type), engine = this.#engine;
    const head = { unit, within: type.index, line: type.start };
    for (const action of engine.actionsIn(folder)) {
      const method = evaluator.members.own(type, action)?.find((it) => it.unit === unit && it.kind === "method");
      this.#render(
        method ? { unit, within: method.index, line: method.start } : head,
        engine.find(`${folder}/${action}`),
        self,
      );
    }
    const hasOwnLayout = unit.body.calls.some(({ callee, within }) =>
      within === type.index && lastName(callee) === "layout"
    );
    if (!hasOwnLayout) this.#render(head, engine.find(`layouts/${folder}`), self);
  }

  #wireCall(call: Call): void {
    const { callee, args: [first], within, start: line } = call, name = lastName(callee) ?? "";
    const hasPartial = keywordOf(call, "partial") !== undefined;
    if (!hasPartial && !RENDER.test(name) && name !== "layout") return;
    const { unit, evaluator } = this.file, engine = this.#engine, spot = { unit, within, line };
    const type = evaluator.enclosingType(spot), self = type && instanceOf(type);
    const isController = /app\/(?:controllers|mailers)\//.test(unit.path);
    if (hasPartial || (!isController && callee.is === "name" && name !== "layout")) {
      const partials = engine.partialsBy(
        call,
        spot,
        this.#folder ? [this.#folder] : [],
        isController ? self : undefined,
      );
      for (const { parts, variables } of partials) this.#renderer.render(spot, parts, variables);
    }
    if (hasPartial || !isController || !self) return;
    const textsOf = (...keys: string[]) => keys.flatMap((key) => engine.contexts.textsOf(keywordOf(call, key), spot));
    const given = engine.contexts.textsOf(first, spot),
      [views, layouts] = name === "layout"
        ? [[], given]
        : [[...given, ...textsOf("template", "action")], textsOf("layout")];
    const names = [
      ...views.map((it) => it.includes("/") ? it : `${this.#folder}/${it}`),
      ...layouts.map((it) => `layouts/${it}`),
    ];
    for (const view of names) this.#render(spot, engine.find(view), self, call);
  }

  /** Each format is rendered in its turn. */
  #render(spot: Spot, formats: readonly Part[], self: Value, call?: Call): void {
    const locals = () => this.#engine.contexts.variablesOf([call && keywordOf(call, "locals")], spot);
    for (const part of formats) {
      this.#renderer.render(spot, [part], () => overlaid(locals(), new Map([[OBJECT, self]])));
    }
  }
}

/** A controller or a component reaches the helpers through `helpers`. */
function wireHelpers(file: Wiring): void {
  const { unit } = file, { calls } = unit.body;
  for (const { callee, within } of calls) {
    if (callee.is !== "member" || callee.of.is !== "call" || lastName(calls[callee.of.index].callee) !== "helpers") {
      continue;
    }
    if (file.evaluator.value(callee.of, { unit, within }).is === "instance") continue;
    const helpers = new RailsHelpers(file.evaluator).helpersNamed(callee.name, unit);
    for (const it of helpers) {
      file.call({ unit, within, line: callee.line }, it, helpers.length > 1 ? "medium" : "high");
    }
  }
}

export const railsViews: Convention = {
  families: ["ruby"],
  wire(file) {
    const { unit } = file;
    if (!isTemplate(unit) && !RENDERING_FOLDER.test(unit.path)) return;
    if (isTemplate(unit)) new Renderer(file, new ErbEngine(file)).renderInclusions();
    else new RailsViews(file).wire();
    wireHelpers(file);
  },
};
