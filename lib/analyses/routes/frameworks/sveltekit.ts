/** SvelteKit takes its routes from the folders below `src/routes`, and from what their `+` files export. */

import { citeLine } from "../../../base/cite.ts";
import { firstOf } from "../../../base/collections.ts";
import {
  folderOf,
  foldersAbove,
  isWithin,
  joinPath,
  nameOf,
  relativePath,
  withoutExtension,
} from "../../../base/paths.ts";
import { DEFAULT_EXPORT } from "../../../languages/facts.ts";
import type { Unit } from "../../../link/units.ts";
import { exportOf, manifestOf, projectsUsing } from "../file_routing.ts";
import { type Framework, HTTP_METHODS } from "../framework.ts";
import { unwrap } from "../handlers.ts";
import type { Declaration, Router } from "../router.ts";
import type { Term } from "../term.ts";
import type { Tracer } from "../tracer.ts";
import { ANY_METHOD, type Step } from "../types.ts";

const ROUTED = /\/\+(?:page|layout|server)\b[^/]*$|(?:^|\/)(?:src\/hooks\.server|svelte\.config)\.\w+$/;
const GROUP = /^\(.+\)$/;
const ESCAPE = /\[(?:x\+([\da-f]{2})|u\+([\da-f]{4,5}))\]/g;

function pathOf(folder: string): string {
  return folder.split("/").filter((segment) => !GROUP.test(segment)).join("/")
    .replaceAll(ESCAPE, (_, byte?: string, point?: string) => String.fromCodePoint(parseInt(byte ?? point!, 16)));
}

/** `sequence(a, b)` runs each. */
function hooksIn(handle: Term, at: Declaration): Step[] {
  const { call } = handle;
  if (call?.name !== "sequence") return [handle.step(at)];
  return call.args.flatMap(({ items }) => items).flatMap((hook) => call.tracer.nested(() => hooksIn(hook, at)) ?? []);
}

class RouteTree {
  /** The files of each folder, by its path below `src/routes`. */
  readonly #folders: Map<string, Unit[]>;

  constructor(
    root: string,
    units: readonly Unit[],
    private readonly application: Router,
    private readonly tracer: Tracer,
  ) {
    const within = units.filter(({ path }) => isWithin(root, path));
    this.#folders = Map.groupBy(within, ({ path }) => folderOf(relativePath(root, path)));
  }

  addRoutes(): void {
    for (const folder of this.#folders.keys()) {
      for (const name of [...HTTP_METHODS, "fallback"]) {
        const exported = this.#export(folder, "+server", name);
        if (exported) this.#add(name === "fallback" ? ANY_METHOD : name, pathOf(folder), exported.term, exported.at);
      }
      this.#addPage(folder);
      this.#addActions(folder);
    }
  }

  #export(folder: string, file: string, name: string) {
    const isScript = ({ path }: Unit) => withoutExtension(nameOf(path)) === file && !path.endsWith(".svelte");
    return exportOf(this.#folders.get(folder)?.find(isScript), name, this.tracer);
  }

  /** `+page.svelte` or `+layout.svelte`, with the folder that a name such as `+page@(app).svelte` goes back to. */
  #component(folder: string, kind: "+page" | "+layout"): { unit: Unit; resetTo?: string } | undefined {
    return firstOf(this.#folders.get(folder) ?? [], (unit) => {
      const [, name, resetTo] = /^(\+\w+)(?:@(.*))?\.svelte$/.exec(nameOf(unit.path)) ?? [];
      return name === kind ? { unit, resetTo } : undefined;
    });
  }

  #add(method: string, path: string, handler: Term, at: Declaration, outer: readonly Step[] = []): void {
    const guards = [...outer, ...unwrap(handler.origin, at).wrappers];
    this.application.endpoint(at, { methods: [method], path, handler: handler.step(at), guards });
  }

  /** A page's handler is its `load`, or else its component. */
  #addPage(folder: string): void {
    const page = this.#component(folder, "+page");
    const load = this.#export(folder, "+page.server", "load") ?? this.#export(folder, "+page", "load");
    const guards = this.#layoutLoads(folder, page?.resetTo);
    if (load) return this.#add("GET", pathOf(folder), load.term, load.at, guards);
    if (!page) return;
    const at = { cite: citeLine(page.unit.path, 1) };
    const step = exportOf(page.unit, DEFAULT_EXPORT, this.tracer)?.term.step(at);
    const handler = step && { ...step, name: nameOf(page.unit.path) };
    this.application.endpoint(at, { methods: ["GET"], path: pathOf(folder), handler, guards });
  }

  /** The server's loads of the layouts around a page, outermost first. They do not run before actions or endpoints. */
  #layoutLoads(folder: string, resetTo: string | undefined): Step[] {
    const loads: Step[] = [];
    for (const above of foldersAbove(joinPath(folder, "+page"))) {
      if (resetTo !== undefined && nameOf(above) !== resetTo) continue;
      const load = this.#export(above, "+layout.server", "load");
      if (load) loads.unshift({ ...load.term.step(load.at), name: joinPath(above, "+layout.server") });
      resetTo = this.#component(above, "+layout")?.resetTo;
    }
    return loads;
  }

  /** A named action is asked for in the query: `POST /login?/register`. */
  #addActions(folder: string): void {
    const actions = this.#export(folder, "+page.server", "actions");
    for (const [name, action] of actions?.term.fields ?? []) {
      const { cite: { path, start, end } } = action.step(actions!.at);
      const at = path === actions!.at.cite.path ? { cite: { path, start, end } } : actions!.at;
      this.#add("POST", pathOf(folder) + (name === DEFAULT_EXPORT ? "" : `?/${name}`), action, at);
    }
  }
}

function scan(units: readonly Unit[], tracer: Tracer): void {
  for (const [root, members] of projectsUsing("@sveltejs/kit", units, tracer)) {
    const fileNamed = (name: string) => members.find(({ path }) => withoutExtension(path) === joinPath(root, name));
    const application = tracer.create(sveltekit, "application", manifestOf(root));
    const kit = exportOf(fileNamed("svelte.config"), DEFAULT_EXPORT, tracer)?.term.field("kit");
    application.prefix = kit?.field("paths")?.field("base")?.text ?? "";
    const handle = exportOf(fileNamed("src/hooks.server"), "handle", tracer);
    if (handle) application.guard(handle.at, hooksIn(handle.term, handle.at));
    const routes = joinPath(root, kit?.field("files")?.field("routes")?.text ?? "src/routes");
    new RouteTree(routes, members, application, tracer).addRoutes();
  }
}

export const sveltekit: Framework = {
  name: "SvelteKit",
  languages: ["JavaScript", "TypeScript", "Svelte"],
  isImplied: ({ path }) => ROUTED.test(path),
  scan,
};
