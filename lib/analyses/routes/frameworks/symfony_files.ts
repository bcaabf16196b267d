/** Symfony's route files. They declare routes, and import controllers and one another below prefixes. */

import { folderOf, isWithin, joinPath, nameOf } from "../../../base/paths.ts";
import type { LinkedSymbol } from "../../../link/units.ts";
import type { ConfiguredRoute } from "../../../manifests/types.ts";
import type { Router } from "../router.ts";
import { stepOf } from "../term.ts";
import type { Tracer } from "../tracer.ts";
import { ANY_METHOD } from "../types.ts";
import { guardsOf } from "./symfony_guards.ts";

/** Stands for all the controllers of the project. */
const ALL_CONTROLLERS = "routing.controllers";

/** Whether an import takes in a file. It names a file, a folder, a glob, or a place in a bundle. */
function isImported(file: string, imports: string, from: string): boolean {
  if (imports === ALL_CONTROLLERS) return file.endsWith(".php") && file.startsWith(from.replace(/config\/.*$/, ""));
  const place = imports.replace(/\/?[^/]*\*.*$|\/$/, "");
  if (place.startsWith("@")) return `/${file}/`.includes(`/${place.slice(1)}/`);
  const target = joinPath(folderOf(from), place);
  return file !== from && (file === target || isWithin(target, file));
}

/** The method of `App\Controller\BoxController::list`, in the file that autoloading would take it from. */
function actionNamed(
  controller: string,
  tracer: Tracer,
): [type: LinkedSymbol, method: LinkedSymbol] | undefined {
  const [qualified, methodName = "__invoke"] = controller.replace(/^\\/, "").split("::");
  const parts = qualified.split("\\"), name = parts.pop()!;
  const type = tracer.evaluator.index.units.values().filter(({ path }) => nameOf(path) === `${name}.php`)
    .flatMap((unit) => unit.defined(name) ?? [])
    .find(({ definition, facts }) => (definition.package ?? facts.package ?? "") === parts.join("."));
  const method = type && tracer.classesOf(type).flatMap(({ members }) => members)
    .find((member) => member.name === methodName);
  return method && [type, method];
}

/** `all` are the routers of the controllers and of the route files. */
export function mountImported(router: Router, entry: ConfiguredRoute, all: readonly Router[]): void {
  const { cite, name, paths, imports } = entry;
  for (const inner of all.filter(({ at }) => isImported(at.cite.path, imports!, cite.path))) {
    for (const path of paths) router.mount({ cite }, { router: inner, path, namePrefixes: [name] });
  }
}

export function addConfiguredRoute(router: Router, entry: ConfiguredRoute, tracer: Tracer): void {
  const { cite, name, paths, methods, controller } = entry;
  const action = controller ? actionNamed(controller, tracer) : undefined;
  const written = controller ? { name: controller.replace(/.*\\/, ""), cite } : undefined;
  const handling = action ? { handler: stepOf(action[1]), guards: guardsOf(...action, tracer) } : { handler: written };
  for (const path of paths) {
    router.endpoint({ cite }, { methods: methods?.length ? methods : [ANY_METHOD], path, name, ...handling });
  }
}
