/** Go's cobra. A set of flags stands for the command that it belongs to. */

import { lastName } from "../../languages/expr.ts";
import { citeCall, keywordOf, type PlacedCall } from "../calls.ts";
import { chainOf, type Method, Replay, replaying } from "./builder.ts";
import { type Draft, type Framework, handlerFrom, helpFrom, nameFrom } from "./draft.ts";

/** pflag names these by type, with `Var` where a destination comes first and `P` where a short name follows the long. */
const DEFINES_FLAG =
  /^(?=[A-Z])((?:Bool|Bytes|Count|Duration|Float|Func|IP|Int|String|Text|Time|Uint)[A-Za-z\d]*?)??(Var)?(PF?)?$/;

function addFlag(command: Draft, placed: PlacedCall, { tracer }: Replay): void {
  const { call: { callee, args }, site } = placed;
  const set = callee.is === "member" ? chainOf(callee.of, site, tracer).at(-1)?.method : undefined;
  const [, , hasDestination, hasShort] = DEFINES_FLAG.exec(lastName(callee)!)!;
  const [long, short] = args.slice(hasDestination ? 1 : 0);
  if (!set?.endsWith("Flags") || !short) return;
  const letter = hasShort && nameFrom(short, site, tracer);
  command.flags.push({
    names: [...letter ? [`-${letter}`] : [], `--${nameFrom(long, site, tracer)}`],
    help: helpFrom(args.at(-1), site, tracer),
    inherited: set === "PersistentFlags" || undefined,
    cite: citeCall(placed),
  });
}

function markRequired(command: Draft, { call, site }: PlacedCall, { tracer }: Replay): void {
  const name = `--${tracer.origins.text(call.args[0], site)}`;
  for (const flag of command.flags) if (flag.names.includes(name)) flag.required = true;
}

const METHODS = new Map<string, Method>([
  ["AddCommand", (parent, { call, site }, replay) => {
    parent.children.push(...call.args.flatMap((child) => replay.commandsAt(child, site)));
  }],
  ["MarkFlagRequired", markRequired],
  ["MarkPersistentFlagRequired", markRequired],
  ["Execute", () => {}],
]);

export const cobra: Framework = replaying("cobra", {
  library: /^github\.com\/spf13\/cobra$/,
  constructors: /^github\.com\/spf13\/cobra\.Command$/,
  construct(command, { call, site }, { tracer }) {
    const usage = keywordOf(call, "Use");
    command.word = usage && nameFrom(usage, site, tracer).split(" ")[0];
    command.help = helpFrom(keywordOf(call, "Short") ?? keywordOf(call, "Long"), site, tracer);
    command.handler = handlerFrom(keywordOf(call, "RunE") ?? keywordOf(call, "Run"), site, tracer);
  },
  methodNamed: (name) => METHODS.get(name) ?? (DEFINES_FLAG.test(name) ? addFlag : undefined),
});
