/** Rust's clap, used through `#[derive(Parser)]`: fields are flags, and the variants of an enum are subcommands. */

import { type Expr, lastName } from "../../languages/expr.ts";
import { citeSymbol } from "../../link/graph.ts";
import type { LinkedSymbol } from "../../link/units.ts";
import { siteOf } from "../../link/values.ts";
import { importing } from "../analysis.ts";
import { isTrue } from "../calls.ts";
import type { ValueTracer } from "../value_tracer.ts";
import { type Draft, draftAt, type Framework, helpFrom, kebabCase, nameFrom } from "./draft.ts";
import type { CliFlag } from "./types.ts";

const BARE: Expr = { is: "literal", value: "true" };

/** What `#[arg(…)]`, `#[command(…)]` and `#[clap(…)]` say. A word that stands alone has the value `BARE`. */
function optionsOf(symbol: LinkedSymbol, tracer: ValueTracer): Map<string, Expr> {
  const attributes = tracer.decoratorsOf(symbol).filter(({ call }) =>
    /^(?:arg|command|clap)$/.test(lastName(call.callee) ?? "")
  );
  return new Map(attributes.flatMap(({ call: { args, named = [] } }) => [
    ...args.map((word): [string, Expr] => {
      const call = word.is === "call" ? symbol.unit.facts.calls[word.index] : undefined;
      return [lastName(call?.callee ?? word) ?? "", call?.args[0] ?? BARE];
    }),
    ...named,
  ]));
}

function derives(symbol: LinkedSymbol, trait: RegExp, tracer: ValueTracer): boolean {
  return tracer.decoratorsOf(symbol).some(({ name, call, site }) =>
    name === "derive" && call.args.some((derived) => trait.test(tracer.outsideName(derived, site) ?? ""))
  );
}

function flagOf(field: LinkedSymbol, options: ReadonlyMap<string, Expr>, tracer: ValueTracer): CliFlag {
  const spelt = (key: string, implied: string) =>
    options.get(key) === BARE ? implied : options.has(key) ? nameFrom(options.get(key)!, siteOf(field), tracer) : "";
  const word = spelt("name", "") || spelt("id", "") || kebabCase(field.name.replace(/^r#/, ""));
  const [short, long] = [spelt("short", word[0]), spelt("long", word)];
  const dashed = [...short ? [`-${short}`] : [], ...long ? [`--${long}`] : []];
  const mayBeAbsent = /: (?:bool$|\(\)$|(?:\w+::)*(?:Option|Vec)<)/.test(field.signature) ||
    options.keys().some((key) => /^(?:default_value|action$)/.test(key));
  return {
    names: dashed.length > 0 ? dashed : [word],
    help: helpFrom(options.get("help"), siteOf(field), tracer) ?? field.doc,
    required: (options.has("required") ? isTrue(options.get("required")) : !mayBeAbsent) || undefined,
    inherited: isTrue(options.get("global")) || undefined,
    cite: citeSymbol(field),
  };
}

class Derivation {
  /** The types that are part of another command, and so no program even if they derive `Parser`. */
  readonly included = new Set<LinkedSymbol>();
  readonly #open = new Set<LinkedSymbol>();

  constructor(private readonly tracer: ValueTracer) {}

  commandOf(symbol: LinkedSymbol, impliedWord?: string): Draft {
    const { tracer } = this;
    const options = optionsOf(symbol, tracer);
    const word = tracer.origins.text(options.get("name"), siteOf(symbol)) ?? impliedWord;
    const command = draftAt(
      citeSymbol(symbol),
      word,
      helpFrom(options.get("about"), siteOf(symbol), tracer) ?? symbol.doc,
    );
    this.#addMembers(command, symbol);
    if (impliedWord) this.#include(command, symbol);
    return command;
  }

  #addMembers(command: Draft, owner: LinkedSymbol): void {
    for (const member of owner.members) {
      const isVariant = owner.kind === "enum" && member.kind === "constant" && member.definition.within === owner.index;
      const options = optionsOf(member, this.tracer);
      if (options.has("skip") || options.has("external_subcommand") || (!isVariant && member.kind !== "field")) {
        continue;
      }
      if (options.has("flatten") || (!isVariant && options.has("subcommand"))) this.#include(command, member);
      else if (isVariant) command.children.push(this.commandOf(member, kebabCase(member.name)));
      else command.flags.push(flagOf(member, options, this.tracer));
    }
  }

  #include(command: Draft, holder: LinkedSymbol): void {
    const type = this.tracer.typeHeldBy(holder);
    if (!type || this.#open.has(type) || !derives(type, /^clap\./, this.tracer)) return;
    this.included.add(type);
    if (holder.kind === "constant") command.help ??= type.doc;
    this.#open.add(type);
    this.#addMembers(command, type);
    this.#open.delete(type);
  }
}

const LIBRARY = importing(/^clap\b/);

export const clapDerive: Framework = {
  name: "clap",
  traits: [LIBRARY],
  find(tracer) {
    const derivation = new Derivation(tracer);
    const parsers = tracer.unitsUsing(LIBRARY).flatMap(({ symbols }) => symbols).filter((symbol) =>
      derives(symbol, /^clap\.Parser$/, tracer)
    );
    const programs = parsers.map((parser) => derivation.commandOf(parser));
    return programs.filter((_, i) => !derivation.included.has(parsers[i]));
  },
};
