/** Python's argparse. A group of arguments, or of subparsers, stands for the parser that it belongs to. */

import { citeCall, isTrue, keywordOf, type PlacedCall } from "../calls.ts";
import { type Method, Replay, replaying } from "./builder.ts";
import { type Draft, draftAt, type Framework, handlerFrom, helpFrom, nameFrom } from "./draft.ts";

function describe(command: Draft, { call, site }: PlacedCall, replay: Replay): Draft {
  command.help = helpFrom(keywordOf(call, "help") ?? keywordOf(call, "description"), site, replay.tracer);
  command.lenders = replay.commandsAt(keywordOf(call, "parents"), site);
  return command;
}

const METHODS = new Map<string, Method>([
  ["add_parser", (parent, placed, replay) => {
    const [word] = placed.call.args;
    const child = draftAt(citeCall(placed), word && nameFrom(word, placed.site, replay.tracer));
    parent.children.push(child);
    return describe(child, placed, replay);
  }],
  ["add_argument", (command, placed, { tracer }) => {
    const { call, site } = placed;
    const names = call.args.map((name) => nameFrom(name, site, tracer));
    const count = tracer.origins.text(keywordOf(call, "nargs"), site);
    const isNeeded = /^\w/.test(names[0]) && (count === "+" || !keywordOf(call, "nargs"));
    command.flags.push({
      names,
      help: helpFrom(keywordOf(call, "help"), site, tracer),
      required: isNeeded || isTrue(keywordOf(call, "required")) || undefined,
      cite: citeCall(placed),
    });
  }],
  ["set_defaults", (command, { call, site }, { tracer }) => {
    const given = call.named?.map(([, value]) => handlerFrom(value, site, tracer));
    command.handler ??= given?.find((symbol) => symbol?.kind === "function" || symbol?.kind === "method");
  }],
]);

export const argparse: Framework = replaying("argparse", {
  library: /^(?:config)?argparse$/,
  constructors: /^(?:config)?argparse\.ArgumentParser$/,
  construct(command, placed, replay) {
    command.word = replay.tracer.origins.text(placed.call.args[0] ?? keywordOf(placed.call, "prog"), placed.site);
    describe(command, placed, replay);
  },
  methodNamed: (name) => METHODS.get(name),
});
