/** Laravel's jobs, notifications, mail and Artisan commands. */

import { lastName } from "../../../languages/expr.ts";
import type { LinkedSymbol } from "../../../link/units.ts";
import { siteOf } from "../../../link/values.ts";
import { callsIn, type PlacedCall } from "../../calls.ts";
import { SPACE } from "../spaces.ts";
import type { Convention, Wiring } from "../wiring.ts";
import { enqueue, isOwnCall, itemsOf, methodOf, spotOfCall, typeOf } from "./handlers.ts";

const DISPATCHING = /^dispatch(?:If|Unless|Sync|Now|AfterResponse|_sync|_now)?$/;
/** These are common words, so they count only on the facades and objects that take jobs. */
const QUEUEING = /^(?:chain|batch|push|pushOn|later|laterOn|bulk|job)$/;
const QUEUE = /^(?:Bus|Queue|Schedule|\$schedule)$/;
const SENDING = /^(?:notify|notifyNow|send|sendNow|queue|later)$/;
const COMMANDING = /^(?:artisan|call|callSilently|queue|command)$/;
const CONSOLE = /^(?:Artisan|Schedule|\$schedule)$/;
const RUNNING = ["handle", "__invoke"];

/** The methods that Laravel runs to send an object, by its outside base. */
const SENT: readonly [base: string, methods: RegExp][] = [
  ["Illuminate.Notifications.Notification", /^(?:via|to[A-Z]\w*)$/],
  ["Illuminate.Mail.Mailable", /^(?:build|envelope|content|attachments)$/],
];

function wire(file: Wiring): void {
  const isWanted = (name: string) => [DISPATCHING, QUEUEING, SENDING, COMMANDING].some((it) => it.test(name));
  for (const placed of callsIn(file.unit, isWanted)) {
    const name = lastName(placed.call.callee)!;
    if (isOwnCall(file, placed)) continue;
    const jobs = [...jobsOf(file, placed, name), ...SENDING.test(name) ? sendersOf(file, placed) : []];
    for (const job of jobs) enqueue(file, spotOfCall(placed), job);
    if (COMMANDING.test(name)) wireCommandCall(file, placed, name);
  }
  nameCommands(file);
}

function receiverName({ call: { callee } }: PlacedCall): string {
  return callee.is === "member" ? lastName(callee.of) ?? "" : "";
}

function jobsOf(file: Wiring, placed: PlacedCall, name: string): LinkedSymbol[] {
  const { call: { callee, args }, site } = placed;
  if (!DISPATCHING.test(name) && !(QUEUEING.test(name) && QUEUE.test(receiverName(placed)))) return [];
  const own = callee.is === "member" ? file.symbolNamed(callee.of, site) : undefined;
  const types = own?.kind === "class" ? [own] : args.flatMap(itemsOf).map((it) => typeOf(file, it, site));
  return types.flatMap((type) => methodOf(file, type, RUNNING) ?? []);
}

function sendersOf(file: Wiring, { call, site }: PlacedCall): LinkedSymbol[] {
  const type = typeOf(file, call.args.at(-1), site), bases = type ? file.outsideBases(type) : [];
  const wanted = SENT.find(([base]) => bases.includes(base))?.[1];
  if (!type || !wanted) return [];
  const names = file.ancestry(type).flatMap((it) => it.membersOfKind("method")).map(({ name }) => name);
  return [...new Set(names)].flatMap((name) => wanted.test(name) && methodOf(file, type, [name]) || []);
}

/** `Artisan::call('mail:send --now')`, a test's `$this->artisan(…)`, and `$this->call(…)` in a command or a seeder. */
function wireCommandCall(file: Wiring, placed: PlacedCall, name: string): void {
  const { call: { callee, args: [first] }, site } = placed;
  const around = callee.is === "member" && callee.of.is === "self" ? file.evaluator.enclosingType(site) : undefined;
  const isInConsole = around && file.outsideBases(around).some((it) => /^Illuminate\..*\.(?:Command|Seeder)$/.test(it));
  if (!first || !(name === "artisan" || isInConsole || CONSOLE.test(receiverName(placed)))) return;
  const command = commandName(file.origins.textParts(first, site)[0]);
  if (command) return file.useByName("enqueue", spotOfCall(placed), SPACE.job, command);
  for (const item of itemsOf(first)) {
    const job = methodOf(file, typeOf(file, item, site), [...RUNNING, "run"]);
    if (job) enqueue(file, spotOfCall(placed), job);
  }
}

function nameCommands(file: Wiring): void {
  file.unit.body.definitions.forEach(({ name, value }, index) => {
    if (name !== "$signature" || !value) return;
    const field = file.unit.symbolAt(index), job = methodOf(file, field.owner, RUNNING);
    const command = commandName(file.origins.textParts(value, siteOf(field))[0]);
    if (job && command) file.giveName(job, SPACE.job, command);
  });
}

function commandName(line: string | undefined): string | undefined {
  const [word] = /^[\w:.-]+/.exec(line?.trimStart() ?? "") ?? [];
  return word && `artisan ${word}`;
}

export const laravelJobs: Convention = { families: ["php"], wire };
