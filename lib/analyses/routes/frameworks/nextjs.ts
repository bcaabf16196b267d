/** Next.js takes its routes from the names of files: `route` and `page` below `app/`, and all below `pages/`. */

import { citeLine } from "../../../base/cite.ts";
import { firstOf } from "../../../base/collections.ts";
import { relativePath, withoutExtension } from "../../../base/paths.ts";
import type { Unit } from "../../../link/units.ts";
import { exportOf, manifestOf, projectsUsing } from "../file_routing.ts";
import { type Framework, HTTP_METHODS } from "../framework.ts";
import { unwrap } from "../handlers.ts";
import type { Router } from "../router.ts";
import type { Term } from "../term.ts";
import type { Tracer } from "../tracer.ts";
import { ANY_METHOD } from "../types.ts";

const ROUTED = /(?:^|\/)(?:app|pages)\/|(?:^|\/)(?:next\.config|middleware|proxy)\.\w+$/;
/** Route groups and parallel slots, which leave no trace in a URL. */
const SILENT_SEGMENT = /^\([^.].*\)$|^@/;

/** The path that a file answers, and the method that each of its exports answers there. */
function servedBy(file: string): { path: string; exports: [name: string, method: string][] } | undefined {
  const [router, ...segments] = withoutExtension(file).replace(/^src\//, "").split("/");
  if (router === "pages") {
    if (/^_(?:app|document|error|middleware)$|\.d$/.test(segments.at(-1) ?? "")) return undefined;
    const path = segments.join("/").replace(/(?:^|\/)index$/, "");
    return { path, exports: [["default", segments[0] === "api" ? ANY_METHOD : "GET"]] };
  }
  const last = segments.pop();
  const isHidden = segments.some((segment) => /^_|^\(\./.test(segment));
  if (router !== "app" || isHidden || (last !== "route" && last !== "page")) return undefined;
  const path = segments.filter((segment) => !SILENT_SEGMENT.test(segment)).join("/");
  return { path, exports: last === "page" ? [["default", "GET"]] : HTTP_METHODS.map((method) => [method, method]) };
}

function addFile(application: Router, unit: Unit, file: string, tracer: Tracer): void {
  const served = servedBy(file);
  for (const [name, method] of served?.exports ?? []) {
    const exported = exportOf(unit, name, tracer);
    if (!exported) continue;
    const { term, at } = exported;
    const guards = unwrap(term.origin, at).wrappers;
    application.endpoint(at, { methods: [method], path: served!.path, handler: term.step(at), guards });
  }
}

/**
 * `middleware.ts` guards the paths that its matcher names, or all without one. A matcher that is a regular expression
 * is not run, so the guard's name says that it may not apply.
 */
function addMiddleware(application: Router, unit: Unit, tracer: Tracer): void {
  const exported = firstOf(["middleware", "proxy", "default"], (name) => exportOf(unit, name, tracer));
  if (!exported) return;
  const { at } = exported;
  const step = exported.term.step(at);
  const matcher = exportOf(unit, "config", tracer)?.term.field("matcher");
  for (const pattern of matcher?.items.map((item) => (item.field("source") ?? item).text) ?? ["/:all*"]) {
    const path = pattern.replace(/\/:\w+\*$/, "");
    if (/^[\w/:.-]*$/.test(path)) application.guard(at, [step], { path, isExact: path === pattern });
    else application.guard(at, [{ ...step, name: `${step.name} (if matched)`, isConditional: true }]);
  }
}

/** The settings may be a variable or the export, and may be handed to plugins, which give them back. */
function basePathIn(unit: Unit, tracer: Tracer): Term | undefined {
  const { definitions, exports, calls, functions } = unit.body;
  const values = [
    ...[...definitions, ...exports].flatMap(({ value }) => value ?? []),
    ...calls.flatMap(({ args }) => args),
    ...functions.flatMap(({ results }) => results),
  ];
  return firstOf(values, (value) => value.is === "record" ? tracer.term(value, { unit }).field("basePath") : undefined);
}

function scan(units: readonly Unit[], tracer: Tracer): void {
  for (const [root, members] of projectsUsing("next", units, tracer)) {
    const config = members.find(({ path }) => /^next\.config\.\w+$/.test(relativePath(root, path)));
    const middleware = members.find(({ path }) =>
      /^(?:src\/)?(?:middleware|proxy)\.\w+$/.test(relativePath(root, path))
    );
    const outermost = tracer.create(nextjs, "application", manifestOf(root));
    const base = config && basePathIn(config, tracer);
    const application = base ? outermost.group({ cite: citeLine(config.path, 1) }, base.text) : outermost;
    if (middleware) addMiddleware(application, middleware, tracer);
    for (const unit of members) addFile(application, unit, relativePath(root, unit.path), tracer);
  }
}

export const nextjs: Framework = {
  name: "Next.js",
  languages: ["JavaScript", "TypeScript"],
  isImplied: ({ path }) => ROUTED.test(path),
  scan,
};
