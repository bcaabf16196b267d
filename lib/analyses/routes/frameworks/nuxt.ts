/** Nuxt's server takes its routes from the names of the files below `server/api` and `server/routes`. */

import { relativePath, withoutExtension } from "../../../base/paths.ts";
import { DEFAULT_EXPORT } from "../../../languages/facts.ts";
import type { Unit } from "../../../link/units.ts";
import { exportOf, manifestOf, projectsUsing } from "../file_routing.ts";
import { type Framework, HTTP_METHODS } from "../framework.ts";
import type { Declaration, Router } from "../router.ts";
import type { Term } from "../term.ts";
import type { Tracer } from "../tracer.ts";
import { ANY_METHOD, type Step } from "../types.ts";

const ROUTED = /(?:^|\/)server\/(?:api|routes|middleware)\/|(?:^|\/)nuxt\.config\.\w+$/;
const SERVER_FILE = /^(?:src\/|layers\/[^/]+\/)?server\/(api|routes|middleware)\/(.+)$/;
/** A method and an environment, as in `login.post.dev`. */
const SUFFIXES = new RegExp(`(?:\\.(${HTTP_METHODS.join("|").toLowerCase()}))?(?:\\.(?:dev|prod|prerender))?$`);
const GROUP = /^\(.+\)$/;
/** The framework's own ways to make a handler. Any other call around one wraps it. */
const DEFINER = /^(?:define)?(?:cached|lazy)?(?:event)?handler$|^defineWebSocketHandler$/i;

/** The wrappers around a handler, and its `onRequest` hooks. Wrappers are imported unseen, so most are only names. */
function guardsOf(handler: Term | undefined, at: Declaration): Step[] {
  const call = handler?.call;
  const inner = call?.args.find((arg) => arg.isFunction || arg.call || arg.field("handler"));
  if (!call || !inner) return [];
  const wrapper = DEFINER.test(call.name ?? "") ? [] : [call.callee.step(at)];
  const hooks = call.steps([inner.field("onRequest"), inner.field("middleware")]);
  return [...wrapper, ...hooks, ...call.tracer.nested(() => guardsOf(inner, at)) ?? []];
}

function addFile(application: Router, unit: Unit, file: string, tracer: Tracer): void {
  const [, folder, name] = SERVER_FILE.exec(withoutExtension(file)) ?? [];
  const exported = folder ? exportOf(unit, DEFAULT_EXPORT, tracer) : undefined;
  if (!exported) return;
  const { term, at } = exported;
  const step = term.step(at);
  // A default export has no name to show but its file's.
  const handler = step.name === DEFAULT_EXPORT ? { ...step, name: `${folder}/${name}` } : step;
  if (folder === "middleware") return void application.guard(at, [handler]);

  const { 1: method, index } = SUFFIXES.exec(name)!;
  const segments = [...folder === "api" ? [folder] : [], ...name.slice(0, index).split("/")];
  const path = segments.filter((segment) => !GROUP.test(segment)).join("/").replace(/(?:^|\/)index$/, "");
  const methods = [method?.toUpperCase() ?? ANY_METHOD];
  application.endpoint(at, { methods, path, handler, guards: guardsOf(term, at) });
}

function scan(units: readonly Unit[], tracer: Tracer): void {
  for (const [root, members] of projectsUsing("nuxt", units, tracer)) {
    const application = tracer.create(nuxt, "application", manifestOf(root));
    const config = members.find(({ path }) => /^nuxt\.config\.\w+$/.test(relativePath(root, path)));
    const settings = exportOf(config, DEFAULT_EXPORT, tracer)?.term.call?.args[0];
    application.prefix = settings?.field("app")?.field("baseURL")?.text ?? "";
    for (const unit of members) addFile(application, unit, relativePath(root, unit.path), tracer);
  }
}

export const nuxt: Framework = {
  name: "Nuxt",
  languages: ["JavaScript", "TypeScript"],
  isImplied: ({ path }) => ROUTED.test(path),
  scan,
  guards: "all",
};
