/** Python's click, whose commands are decorated functions. */

import { citeLine } from "../../base/cite.ts";
import { childrenOf, type Expr, lastName } from "../../languages/expr.ts";
import { argumentOf, callsIn, citeCall, isTrue, keywordOf, type PlacedCall, type Survey } from "../linker/survey.ts";
import { type LinkedSymbol, symbolsOf } from "../linker/units.ts";
import { type Site, siteOf } from "../linker/values.ts";
import { citeSymbol } from "../types.ts";
import { type Draft, draftAt, type Framework, helpFrom, kebabCase, nameFrom } from "./draft.ts";
import type { CliFlag } from "./types.ts";

const DECORATOR = /^(?:rich_|async)?click\.(command|group|option|argument)$/;
const GROUP_CLASS = /^(?:rich_|async)?click\.(?:Rich)?Group$|^flask\.cli\.(?:App|Flask)Group$/;
/** Flask adds the commands of an application or blueprint to its own program. */
const FLASK_GROUP = /^flask\.\w+\(\)\.cli$/;
const MOST_HELPERS = 10;

class Commands {
  readonly drafts = new Map<LinkedSymbol | "flask", Draft>();

  constructor(private readonly survey: Survey) {}

  /** The command that a function or variable is, if any. */
  of(symbol: LinkedSymbol): Draft | undefined {
    if (this.drafts.has(symbol)) return this.drafts.get(symbol);
    const command = draftAt(citeSymbol(symbol));
    this.drafts.set(symbol, command);
    if (this.#readDecorators(command, symbol) || this.#readGroupObject(command, symbol)) return command;
    this.drafts.delete(symbol);
  }

  named(expr: Expr, site: Site): Draft | undefined {
    if (FLASK_GROUP.test(this.survey.outsideName(expr, site) ?? "") && "line" in expr) {
      const cite = citeLine(site.unit.path, expr.line);
      if (!this.drafts.has("flask")) this.drafts.set("flask", draftAt(cite, "flask"));
      return this.drafts.get("flask");
    }
    const symbol = this.survey.symbolNamed(expr, site) ?? this.#onlyInstance(expr, site);
    return symbol && this.of(symbol);
  }

  /** For `self` in a group's own class, the one variable of that file that holds such a group. */
  #onlyInstance(expr: Expr, site: Site): LinkedSymbol | undefined {
    const { origins } = this.survey;
    if (origins.follow(expr, site).expr.is !== "self") return undefined;
    const type = origins.evaluator.enclosingType(site);
    const holders = symbolsOf(site.unit).filter(({ definition: { value, within } }) =>
      within === undefined && value?.is === "call" &&
      this.survey.symbolNamed(site.unit.facts.calls[value.index].callee, { unit: site.unit }) === type
    );
    return holders.length === 1 ? holders[0] : undefined;
  }

  #readDecorators(command: Draft, symbol: LinkedSymbol): boolean {
    const { survey } = this;
    const decorators = survey.decoratorsOf(symbol);
    const declaring = decorators.find(({ call: { callee }, site, name = "" }) => {
      if (!/^(?:command|group)$/.test(lastName(callee) ?? "")) return false;
      const parent = callee.is === "member" ? this.named(callee.of, site) : undefined;
      parent?.children.push(command);
      return parent !== undefined || DECORATOR.test(name);
    });
    if (!declaring) return false;
    const word = argumentOf(declaring.call, 0, "name");
    command.word = word ? nameFrom(word, declaring.site, survey) : defaultWord(symbol);
    command.isWordImplied = !word;
    command.help = helpOf(declaring, survey) ?? symbol.doc;
    command.handler = symbol;
    command.flags = decorators.flatMap((decorator) => flagsOf(decorator, survey));
    return true;
  }

  /** `cli = click.Group("name")` */
  #readGroupObject(command: Draft, symbol: LinkedSymbol): boolean {
    const { survey } = this;
    const { value } = symbol.definition;
    const made = value?.is === "call" ? survey.origins.callBehind(value, siteOf(symbol)) : undefined;
    if (!made || !survey.outsideTypes(made).some((name) => GROUP_CLASS.test(name))) return false;
    command.word = survey.origins.text(argumentOf(made.call, 0, "name"), made.site);
    command.help = helpOf(made, survey);
    return true;
  }
}

/** Click drops these endings since its version 8.2. */
function defaultWord({ name }: LinkedSymbol): string {
  return kebabCase(name.toLowerCase()).replace(/-(?:command|cmd|group|grp)$/, "");
}

function helpOf({ call, site }: PlacedCall, survey: Survey): string | undefined {
  return helpFrom(keywordOf(call, "short_help") ?? keywordOf(call, "help"), site, survey);
}

/** The flag that a decorator declares. One of the project's own declares those in it, and in all that it draws on. */
function flagsOf(decorator: PlacedCall, survey: Survey): CliFlag[] {
  const symbol = survey.symbolNamed(decorator.call.callee, decorator.site);
  const calls = symbol ? [] : [decorator];
  const helpers = new Set(symbol && [symbol]);
  for (const helper of helpers) {
    const own = helper.unit.facts.calls.filter(({ within }) => within === helper.index);
    for (const call of own) {
      const site = siteOf(helper);
      calls.push({ call, site });
      for (const used of [call.callee, ...call.args].flatMap(withParts)) {
        const next = used.is === "name" && helpers.size < MOST_HELPERS ? survey.symbolNamed(used, site) : undefined;
        if (next) helpers.add(next);
      }
    }
  }
  return calls.flatMap((placed) => flagOf(placed, survey) ?? []);
}

function withParts(expr: Expr): Expr[] {
  return [expr, ...childrenOf(expr).flatMap(withParts)];
}

function flagOf(placed: PlacedCall, survey: Survey): CliFlag | undefined {
  const { call, site } = placed;
  const kind = DECORATOR.exec(survey.outsideName(call.callee, site) ?? "")?.[1];
  if (kind !== "option" && kind !== "argument") return undefined;
  const declared = call.args.flatMap((name) => nameFrom(name, site, survey).split("/")).map((name) => name.trim());
  const stated = keywordOf(call, "required");
  const isNeeded = kind === "argument" && !keywordOf(call, "default") && !keywordOf(call, "nargs");
  return {
    // A name without a dash only tells an option which parameter it fills.
    names: kind === "option" ? declared.filter((name) => /^\W/.test(name)) : declared,
    help: helpOf(placed, survey),
    required: (stated ? isTrue(stated) : isNeeded) || undefined,
    cite: citeCall(placed),
  };
}

export const click: Framework = {
  name: "click",
  find(survey) {
    const units = survey.unitsUsing(/^(?:rich_|async)?click$|^flask$/);
    const commands = new Commands(survey);
    for (const symbol of units.flatMap(symbolsOf)) if (symbol.definition.decorators) commands.of(symbol);
    for (const { call, site } of units.flatMap((unit) => callsIn(unit, (name) => name === "add_command"))) {
      const child = call.args.length > 0 ? commands.named(call.args[0], site) : undefined;
      if (!child || call.callee.is !== "member") continue;
      child.word = survey.origins.text(argumentOf(call, 1, "name"), site) ?? child.word;
      commands.named(call.callee.of, site)?.children.push(child);
    }
    return [...commands.drafts.values()];
  },
};
