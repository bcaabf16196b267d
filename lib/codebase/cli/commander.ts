/** JavaScript's commander. */

import { citeCall, type PlacedCall, type Survey } from "../linker/survey.ts";
import { chainOf, type Method, Replay } from "./builder.ts";
import { type Draft, draftAt, type Framework, handlerFrom, helpFrom, nameFrom } from "./draft.ts";
import type { CliFlag } from "./types.ts";

function usageOf({ call, site }: PlacedCall, survey: Survey): string {
  return call.args.length > 0 ? nameFrom(call.args[0], site, survey) : "";
}

/** `-o, --output <file>` */
function optionOf(placed: PlacedCall, survey: Survey): CliFlag {
  const usage = usageOf(placed, survey);
  const names = usage.split(/[\s,|]+/).filter((word) => word.startsWith("-"));
  const help = helpFrom(placed.call.args[1], placed.site, survey);
  return { names: names.length > 0 ? names : [usage], help, cite: citeCall(placed) };
}

/** `<source> [targets...]` */
function argumentsIn(usage: string, placed: PlacedCall, help?: string): CliFlag[] {
  return usage.split(/\s+/).filter(Boolean).map((word) => ({
    names: [word.replace(/[<>[\]]|\.\.\./g, "")],
    help,
    required: !word.startsWith("[") || undefined,
    cite: citeCall(placed),
  }));
}

function addArgument(command: Draft, placed: PlacedCall, { survey }: Replay): void {
  const help = helpFrom(placed.call.args[1], placed.site, survey);
  command.flags.push(...argumentsIn(usageOf(placed, survey), placed, help));
}

function setWord(command: Draft, placed: PlacedCall, { survey }: Replay): void {
  command.word = survey.origins.text(placed.call.args[0], placed.site) ?? command.word;
}

function setHelp(command: Draft, { call, site }: PlacedCall, { survey }: Replay): void {
  command.help ??= helpFrom(call.args[0], site, survey);
}

const METHODS = new Map<string, Method>([
  ["name", setWord],
  ["description", setHelp],
  ["summary", setHelp],
  ["argument", addArgument],
  ["arguments", addArgument],
  ["command", (parent, placed, { survey }) => {
    const [word, ...usage] = usageOf(placed, survey).split(" ");
    const child = draftAt(citeCall(placed), word, helpFrom(placed.call.args[1], placed.site, survey));
    child.flags.push(...argumentsIn(usage.join(" "), placed));
    parent.children.push(child);
    // With a description the subcommand is a program of its own, and the chain goes on with the parent.
    return child.help === undefined ? child : parent;
  }],
  ["addCommand", (parent, { call, site }, replay) => {
    parent.children.push(...replay.commandsAt(call.args[0], site));
  }],
  ["option", (command, placed, { survey }) => {
    command.flags.push(optionOf(placed, survey));
  }],
  ["requiredOption", (command, placed, { survey }) => {
    command.flags.push({ ...optionOf(placed, survey), required: true });
  }],
  ["addOption", (command, { call, site }, { survey }) => {
    const chain = chainOf(call.args[0], site, survey);
    const required = chain.some(({ method }) => method === "makeOptionMandatory") || undefined;
    if (chain.length > 0) command.flags.push({ ...optionOf(chain[0], survey), required });
  }],
  ["addArgument", (command, { call, site }, replay) => {
    const [made] = chainOf(call.args[0], site, replay.survey);
    if (made) addArgument(command, made, replay);
  }],
  ["action", (command, { call, site }, { survey }) => {
    command.handler = handlerFrom(call.args[0], site, survey);
  }],
]);

const LIBRARY = "(?:npm:)?(?:commander|@commander-js/extra-typings)(?:@[\\d.^~]+)?";

export const commander: Framework = {
  name: "commander",
  find: (survey) =>
    new Replay(survey, {
      library: new RegExp(`^${LIBRARY}$`),
      constructors: new RegExp(`^${LIBRARY}\\.(?:Command|createCommand)$`),
      shared: new RegExp(`^${LIBRARY}(?:\\.program)?$`),
      construct: setWord,
      methodNamed: (name) => METHODS.get(name),
    }).run(),
};
