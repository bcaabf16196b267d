/** Compose files: what they give to their services, and what they take from the shell by `${NAME}`. */

import type { Tree } from "../../text/data/tree.ts";
import { readYaml } from "../../text/data/yaml.ts";
import type { EnvMention } from "./types.ts";
import { valuesOf, variablesSetBy } from "./yaml_variables.ts";

/** `$$` is a dollar sign. A default is taken only where it holds no further variable. */
const INTERPOLATION = /\$\$|\$([A-Za-z_]\w*)|\$\{([A-Za-z_]\w*):?([-?+])?(?:([^${}]{0,200})\})?/g;

export function read(path: string, text: string): EnvMention[] {
  const documents = readYaml(path, text);
  const services = documents.flatMap((document) => document.get("services").entries);
  return [
    ...services.flatMap(([, service]) => variablesSetBy(service.get("environment"), "compose")),
    ...valuesOf(documents).flatMap(interpolations),
  ];
}

function interpolations({ text = "", cite }: Tree): EnvMention[] {
  return [...text.matchAll(INTERPOLATION)].flatMap(([, bare, braced, operator, fallback]): EnvMention[] => {
    const name = bare ?? braced;
    if (!name) return [];
    if (operator === "-" && fallback !== "") {
      return [{ name, source: "compose", need: "defaulted", default: fallback, cite }];
    }
    return [{ name, source: "compose", need: operator === "?" ? "required" : "optional", cite }];
  });
}
