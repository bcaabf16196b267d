/** Rust's clap, used through `Command::new(…)`. */

import type { Expr } from "../../languages/expr.ts";
import type { Site } from "../../link/values.ts";
import { citeCall, isTrue, type PlacedCall } from "../calls.ts";
import type { ValueTracer } from "../value_tracer.ts";
import { chainOf, type Method, Replay, replaying } from "./builder.ts";
import { type Draft, type Framework, helpFrom, nameFrom } from "./draft.ts";
import { type CliFlag, DYNAMIC_NAME } from "./types.ts";

function flagsOf(expr: Expr, site: Site, tracer: ValueTracer): CliFlag[] {
  if (expr.is === "list") return expr.items.flatMap((item) => flagsOf(item, site, tracer));
  const chain = chainOf(expr, site, tracer);
  if (chain.length === 0) return [];
  const link = (name: string) => chain.find(({ method }) => method === name);
  const spelt = (dashes: string, placed?: PlacedCall) =>
    placed?.call.args.length ? [dashes + nameFrom(placed.call.args[0], placed.site, tracer)] : [];
  const dashed = [...spelt("-", link("short")), ...spelt("--", link("long"))];
  const [id = DYNAMIC_NAME] = spelt("", chain[0]);
  const help = link("help") ?? link("long_help");
  return [{
    names: dashed.length > 0 ? dashed : [id],
    help: help && helpFrom(help.call.args[0], help.site, tracer),
    required: isTrue(link("required")?.call.args[0]) || undefined,
    inherited: isTrue(link("global")?.call.args[0]) || undefined,
    cite: { ...citeCall(chain[0]), end: chain.findLast((it) => it.site.unit === chain[0].site.unit)!.call.end },
  }];
}

function addFlags(command: Draft, { call, site }: PlacedCall, { tracer }: Replay): void {
  command.flags.push(...call.args.flatMap((flag) => flagsOf(flag, site, tracer)));
}

function addChildren(parent: Draft, { call, site }: PlacedCall, replay: Replay): void {
  parent.children.push(...replay.commandsAt(call.args[0], site));
}

function setWord(command: Draft, { call, site }: PlacedCall, { tracer }: Replay): void {
  command.word = tracer.origins.text(call.args[0], site);
}

const METHODS = new Map<string, Method>([
  ["name", setWord],
  ["arg", addFlags],
  ["args", addFlags],
  ["subcommand", addChildren],
  ["subcommands", addChildren],
  ["about", (command, { call, site }, { tracer }) => {
    command.help = helpFrom(call.args[0], site, tracer);
  }],
]);

export const clapBuilder: Framework = replaying("clap", {
  library: /^clap\b/,
  constructors: /^clap\.(?:builder\.)?(?:(?:Command|App)\.new|SubCommand\.with_name|command)$/,
  construct: setWord,
  methodNamed: (name) => METHODS.get(name),
});
