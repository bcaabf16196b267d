/** What plugins add to Vue's instances and to Nuxt's context, as `declare module` tells the compiler of it. */

import { memoize, once } from "../../base/collections.ts";
import { folderOf, isWithin } from "../../base/paths.ts";
import type { Package } from "../../manifests/types.ts";
import type { LinkContext, Namespace, Place } from "../linking.ts";
import { dependsOn } from "./bundlers.ts";
import { ADDED_TO_CONTEXT, ADDED_TO_INSTANCES } from "./names.ts";
import type { Packages } from "./packages.ts";

const MODULE = /^(?:@?vue(?:\/|$)|@nuxt\/|#app$|nuxt\/app$)/;
const INTERFACES = new Map([
  [ADDED_TO_INSTANCES, /^(?:Vue|ComponentCustomProperties)$/],
  [ADDED_TO_CONTEXT, /^(?:Context|NuxtApp)$/],
]);
/** To look in every file would load every outline. */
const USUAL_PLACE = /\.d\.ts$|(?:^|\/)(?:plugins|boot)\/.*\.ts$/;

export class Augmentations {
  constructor(private readonly context: LinkContext, private readonly packages: Packages) {}

  seenBy(path: string): Namespace[] {
    const [pkg] = this.packages.around(folderOf(path));
    return pkg ? this.#ofPackage(pkg) : [];
  }

  readonly #ofPackage = memoize((pkg: Package): Namespace[] => {
    if (!dependsOn(pkg, "vue") && !dependsOn(pkg, "nuxt")) return [];
    const files = [...this.context.sources.keys()].filter((path) => isWithin(pkg.root, path) && USUAL_PLACE.test(path));
    const added = new Map(INTERFACES.entries().map(([name, pattern]) => [name, this.#membersOf(pattern, files)]));
    return [{ files, find: (name) => added.has(name) ? { is: "namespace", namespace: added.get(name)! } : undefined }];
  });

  #membersOf(interfaces: RegExp, files: readonly string[]): Namespace {
    const members = once(() => {
      const places = new Map<string, Place>();
      for (const path of files) {
        const { definitions } = this.context.sources.get(path)!;
        definitions.forEach(({ name, within }, index) => {
          const owner = definitions[within ?? -1], module = definitions[owner?.within ?? -1];
          if (module && MODULE.test(module.name) && interfaces.test(owner.name)) places.set(name, { path, index });
        });
      }
      return places;
    });
    return {
      files,
      find: (name) => members().has(name) ? { is: "definitions", places: [members().get(name)!] } : undefined,
    };
  }
}
