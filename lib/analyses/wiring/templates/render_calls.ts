/** Finds the calls that render a template by its name: a framework's, and those of the codebase that pass a name on. */

import { once } from "../../../base/collections.ts";
import { type Expr, type Field, lastName } from "../../../languages/expr.ts";
import type { Call } from "../../../languages/facts.ts";
import { declaredParameters, functionOf } from "../../../link/units.ts";
import type { Wiring } from "../wiring.ts";
import { Contexts, type Frame, overlaid } from "./contexts.ts";
import type { Engine, Variables } from "./engine.ts";
import { Renderer } from "./renderer.ts";

/** What a call of a framework is given. */
export interface RenderCall {
  name?: Expr;
  data?: (Expr | undefined)[];
  fields?: Field[];
  /** The name may be that of a block to start at, in a set of templates that was chosen before. */
  mayNameEntry?: boolean;
}

export interface Framework {
  engineFor(file: Wiring): Engine;
  /** It should look at the spelling first. */
  read(call: Call, frame: Frame, file: Wiring): RenderCall | undefined;
}

interface Rendering {
  name: string;
  entry?: string;
  variables(): Variables;
}

/** The bodies of other files are opened only for such callees and arguments, since each is then a dependency. */
const RENDERING_NAME = /render|templ|tmpl|view|html/i;
const TEMPLATE_FILE = /\.(?:html?|j2|jinja2?|tmpl|gohtml)$/;
const NAME = /^[\w/.:-]+$/;
const DEEPEST_HELPER = 3;

export class RenderCalls {
  readonly contexts: Contexts;
  readonly renderer: () => Renderer;

  constructor(private readonly file: Wiring, private readonly framework: Framework) {
    this.contexts = new Contexts(file);
    this.renderer = once(() => new Renderer(file, framework.engineFor(file)));
  }

  /** `implied` gives the variables that the place of a call adds. */
  wire(implied?: (frame: Frame) => Variables): void {
    const { unit } = this.file;
    unit.body.calls.forEach((call, index) => {
      const { callee, within, start } = call, frame = { unit, within };
      for (const { name, entry, variables } of this.#renderingsBy(call, frame, 0)) {
        const added = (it: Expr) => this.contexts.addedTo(it, frame), renderer = this.renderer();
        const all = () =>
          overlaid(
            implied?.(frame) ?? new Map(),
            added(callee.is === "member" ? callee.of : callee),
            variables(),
            added({ is: "call", index }),
          );
        renderer.render(
          { ...frame, line: "line" in callee ? callee.line : start },
          renderer.engine.find(name),
          all,
          entry,
        );
      }
    });
  }

  #renderingsBy(call: Call, frame: Frame, depth: number): Rendering[] {
    const { contexts } = this, direct = this.framework.read(call, frame, this.file);
    if (!direct) return depth < DEEPEST_HELPER ? this.#throughHelper(call, frame, depth) : [];
    const variables = () => contexts.variablesOf(direct.data ?? [], frame, direct.fields);
    // A name that the helper knows by itself is its own edge, and not its caller's.
    const fixed = frame.caller ? contexts.textsOf(direct.name, { ...frame, arguments: undefined }) : [];
    const names = contexts.textsOf(direct.name, frame).filter((name) => !fixed.includes(name));
    if (names.length > 0 || !direct.mayNameEntry || !frame.caller) return names.map((name) => ({ name, variables }));
    return [...frame.arguments!.values()].flatMap((it) => contexts.textsOf(it, frame.caller!))
      .map((name) => ({ name, entry: fixed[0], variables }));
  }

  #throughHelper(call: Call, frame: Frame, depth: number): Rendering[] {
    const { callee, args, named = [] } = call, name = lastName(callee);
    if (!name || args.length === 0) return [];
    const isLikely = RENDERING_NAME.test(name) || args.some((it) => it.is === "text" && TEMPLATE_FILE.test(it.value)) ||
      this.#ownHelpers().has(name);
    const hasName = isLikely && args.some((it) => this.contexts.textsOf(it, frame).some((text) => NAME.test(text)));
    const helper = hasName ? this.file.symbolNamed(callee, frame) : undefined;
    if (!helper || !functionOf(helper)) return [];
    const parameters = declaredParameters(helper).map(({ name }) => name).filter((it) => it !== "self" && it !== "cls");
    const keywords = named.filter(([key]) => !parameters.includes(key));
    const given = new Map<string, Expr>([
      ...keywords.length > 0 && parameters.length > 0
        ? [[parameters.at(-1)!, { is: "record", fields: keywords }] satisfies Field]
        : [],
      ...args.slice(0, parameters.length).map((arg, at): Field => [parameters[at], arg]),
      ...named.filter(([key]) => parameters.includes(key)),
    ]);
    const inner: Frame = { unit: helper.unit, within: helper.index, arguments: given, caller: frame };
    return helper.unit.body.calls.filter(({ within }) => within === helper.index)
      .flatMap((it) => this.#renderingsBy(it, inner, depth + 1));
  }

  /** The names of the file's own functions that render. */
  readonly #ownHelpers = once((): ReadonlySet<string> => {
    const { unit } = this.file, { calls, definitions } = unit.body;
    return new Set(calls.flatMap((call) => {
      const { within } = call;
      return within !== undefined && this.framework.read(call, { unit, within }, this.file)
        ? definitions[within].name
        : [];
    }));
  });
}
