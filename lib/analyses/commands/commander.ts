/** JavaScript's commander. */

import { citeCall, type PlacedCall } from "../calls.ts";
import type { ValueTracer } from "../value_tracer.ts";
import { chainOf, type Method, Replay, replaying } from "./builder.ts";
import { type Draft, draftAt, type Framework, handlerFrom, helpFrom, nameFrom } from "./draft.ts";
import type { CliFlag } from "./types.ts";

function usageOf({ call, site }: PlacedCall, tracer: ValueTracer): string {
  return call.args.length > 0 ? nameFrom(call.args[0], site, tracer) : "";
}

/** `-o, --output <file>` */
function optionOf(placed: PlacedCall, tracer: ValueTracer): CliFlag {
  const usage = usageOf(placed, tracer);
  const names = usage.split(/[\s,|]+/).filter((word) => word.startsWith("-"));
  const help = helpFrom(placed.call.args[1], placed.site, tracer);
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

function addArgument(command: Draft, placed: PlacedCall, { tracer }: Replay): void {
  const help = helpFrom(placed.call.args[1], placed.site, tracer);
  command.flags.push(...argumentsIn(usageOf(placed, tracer), placed, help));
}

function setWord(command: Draft, placed: PlacedCall, { tracer }: Replay): void {
  command.word = tracer.origins.text(placed.call.args[0], placed.site) ?? command.word;
}

function setHelp(command: Draft, { call, site }: PlacedCall, { tracer }: Replay): void {
  command.help ??= helpFrom(call.args[0], site, tracer);
}

const METHODS = new Map<string, Method>([
  ["name", setWord],
  ["description", setHelp],
  ["summary", setHelp],
  ["argument", addArgument],
  ["arguments", addArgument],
  ["command", (parent, placed, { tracer }) => {
    const [word, ...usage] = usageOf(placed, tracer).split(" ");
    const child = draftAt(citeCall(placed), word, helpFrom(placed.call.args[1], placed.site, tracer));
    child.flags.push(...argumentsIn(usage.join(" "), placed));
    parent.children.push(child);
    // With a description the subcommand is a program of its own, and the chain goes on with the parent.
    return child.help === undefined ? child : parent;
  }],
  ["addCommand", (parent, { call, site }, replay) => {
    parent.children.push(...replay.commandsAt(call.args[0], site));
  }],
  ["option", (command, placed, { tracer }) => {
    command.flags.push(optionOf(placed, tracer));
  }],
  ["requiredOption", (command, placed, { tracer }) => {
    command.flags.push({ ...optionOf(placed, tracer), required: true });
  }],
  ["addOption", (command, { call, site }, { tracer }) => {
    const chain = chainOf(call.args[0], site, tracer);
    const required = chain.some(({ method }) => method === "makeOptionMandatory") || undefined;
    if (chain.length > 0) command.flags.push({ ...optionOf(chain[0], tracer), required });
  }],
  ["addArgument", (command, { call, site }, replay) => {
    const [made] = chainOf(call.args[0], site, replay.tracer);
    if (made) addArgument(command, made, replay);
  }],
  ["action", (command, { call, site }, { tracer }) => {
    command.handler = handlerFrom(call.args[0], site, tracer);
  }],
]);

const LIBRARY = "(?:npm:)?(?:commander|@commander-js/extra-typings)(?:@[\\d.^~]+)?";

export const commander: Framework = replaying("commander", {
  library: new RegExp(`^${LIBRARY}$`),
  constructors: new RegExp(`^${LIBRARY}\\.(?:Command|createCommand)$`),
  shared: new RegExp(`^${LIBRARY}(?:\\.program)?$`),
  construct: setWord,
  methodNamed: (name) => METHODS.get(name),
});
