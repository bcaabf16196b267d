/** Rust's clap, used through `Command::new(…)`. */

import type { Expr } from "../../languages/expr.ts";
import { citeCall, isTrue, type PlacedCall, type Survey } from "../linker/survey.ts";
import type { Site } from "../linker/values.ts";
import { chainOf, type Method, Replay } from "./builder.ts";
import { type Draft, type Framework, helpFrom, nameFrom } from "./draft.ts";
import { type CliFlag, DYNAMIC_NAME } from "./types.ts";

function flagsOf(expr: Expr, site: Site, survey: Survey): CliFlag[] {
  if (expr.is === "list") return expr.items.flatMap((item) => flagsOf(item, site, survey));
  const chain = chainOf(expr, site, survey);
  if (chain.length === 0) return [];
  const link = (name: string) => chain.find(({ method }) => method === name);
  const spelt = (dashes: string, placed?: PlacedCall) =>
    placed?.call.args.length ? [dashes + nameFrom(placed.call.args[0], placed.site, survey)] : [];
  const dashed = [...spelt("-", link("short")), ...spelt("--", link("long"))];
  const [id = DYNAMIC_NAME] = spelt("", chain[0]);
  const help = link("help") ?? link("long_help");
  return [{
    names: dashed.length > 0 ? dashed : [id],
    help: help && helpFrom(help.call.args[0], help.site, survey),
    required: isTrue(link("required")?.call.args[0]) || undefined,
    inherited: isTrue(link("global")?.call.args[0]) || undefined,
    cite: { ...citeCall(chain[0]), end: chain.findLast((it) => it.site.unit === chain[0].site.unit)!.call.end },
  }];
}

function addFlags(command: Draft, { call, site }: PlacedCall, { survey }: Replay): void {
  command.flags.push(...call.args.flatMap((flag) => flagsOf(flag, site, survey)));
}

function addChildren(parent: Draft, { call, site }: PlacedCall, replay: Replay): void {
  parent.children.push(...replay.commandsAt(call.args[0], site));
}

function setWord(command: Draft, { call, site }: PlacedCall, { survey }: Replay): void {
  command.word = survey.origins.text(call.args[0], site);
}

const METHODS = new Map<string, Method>([
  ["name", setWord],
  ["arg", addFlags],
  ["args", addFlags],
  ["subcommand", addChildren],
  ["subcommands", addChildren],
  ["about", (command, { call, site }, { survey }) => {
    command.help = helpFrom(call.args[0], site, survey);
  }],
]);

export const clapBuilder: Framework = {
  name: "clap",
  find: (survey) =>
    new Replay(survey, {
      library: /^clap\b/,
      constructors: /^clap\.(?:builder\.)?(?:(?:Command|App)\.new|SubCommand\.with_name|command)$/,
      construct: setWord,
      methodNamed: (name) => METHODS.get(name),
    }).run(),
};
