/** What the names and tags of a Vue template mean. Only `<script setup>` puts its own names in their scope. */

import { type Expr, instance, lastName, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { camelCase, COMPONENTS_MODULE, pascalCase } from "../typescript/names.ts";
import { merged } from "../typescript/shapes.ts";
import { COMMON_MEMBERS } from "../typescript/vue_library.ts";
import { componentOptionsIn } from "../typescript/vue_options.ts";
import { pathAt, type TemplateScope } from "./component.ts";
import type { Outline } from "./markup.ts";

/** The globals that a template may use. */
const GLOBALS = new Set(
  `Array BigInt Boolean Date Infinity Intl JSON Map Math NaN Number Object RegExp Set String Symbol console decodeURI
  decodeURIComponent encodeURI encodeURIComponent isFinite isNaN parseFloat parseInt require`.split(/\s+/),
);
const BUILT_IN_TAG = /^(?:Transition|TransitionGroup|KeepAlive|Teleport|Suspense|Component)$/;

export function vueScope({ scripts }: Outline, file: FactBuilder): TemplateScope {
  const { definitions, imports } = file.facts, within = file.scope.definition;
  const isSetup = scripts.some(({ attributes }) => /\bsetup\b/.test(attributes));
  const options = componentOptionsIn(file).find((it) => it.within === within);
  const ofScript = new Set([
    ...definitions.flatMap((it) => it.within === undefined ? it.name : []),
    ...imports.flatMap(({ names }) => names.map(({ local }) => local)),
  ]);
  const properties = declaredProperties(file), self = options?.instance ?? ofClass(file) ?? properties;
  const automatic = new Map<string, Expr>();

  /** A component that the file does not name may be one that a build tool imports for it. */
  function importedForIt(name: string, line: number): Expr {
    if (!automatic.has(name)) {
      const names = [{ imported: name, local: "", line }];
      const index = imports.push({ specifier: COMPONENTS_MODULE, line, names, isAutomatic: true }) - 1;
      automatic.set(name, { is: "import", index });
    }
    return { is: "member", of: automatic.get(name)!, name, line };
  }

  return {
    properties,
    receiverOf(name, line) {
      if (GLOBALS.has(name) || (isSetup && ofScript.has(name))) return undefined;
      if (name[0] === "$") return options?.instance ?? merged(COMMON_MEMBERS);
      if (ofScript.has(name) || options?.listed.some(([key]) => key === name)) return self ?? UNKNOWN;
      // What the instance lacks, a build tool may import.
      return self && merged({ is: "record", fields: [[name, { is: "name", name, line }]] }, self);
    },
    componentOf(tag, line) {
      const name = pascalCase(tag), registered = options?.components.find(([key]) => pascalCase(key) === name);
      if (registered?.[1].is === "name") return { ...registered[1], line };
      if (registered) {
        return { is: "member", of: { is: "record", fields: [registered] }, name: registered[0], line, isImplied: true };
      }
      if (/^[a-z][^-.]*$/.test(tag)) return undefined;
      if (tag.includes(".")) return isSetup ? pathAt(tag, line) : undefined;
      const own = isSetup ? [name, camelCase(tag)].find((it) => ofScript.has(it)) : undefined;
      return own ? pathAt(own, line) : BUILT_IN_TAG.test(name) ? undefined : importedForIt(name, line);
    },
  };
}

/** The instance of a component that is written as a class. */
function ofClass({ enclosing }: FactBuilder): Expr | undefined {
  return enclosing?.bases && instance({ is: "name", name: enclosing.name, line: enclosing.start });
}

function declaredProperties({ facts }: FactBuilder): Expr | undefined {
  const index = facts.calls.findIndex(({ callee }) => lastName(callee) === "defineProps");
  return index === -1 ? undefined : { is: "call", index };
}
