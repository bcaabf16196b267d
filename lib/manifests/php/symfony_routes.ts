import type { Tree } from "../../text/data/tree.ts";
import { readYamlMapping } from "../../text/data/yaml.ts";
import { catalog as catalogKubernetes } from "../deploy/kubernetes.ts";
import type { CatalogFacts, ConfiguredRoute } from "../types.ts";

/** Reads a file of Symfony's routes. Kubernetes manifests go by the same names. */
export function catalog(path: string, text: string): CatalogFacts {
  if (/^apiVersion:/m.test(text)) return catalogKubernetes(path, text);
  const routes = readYamlMapping(path, text).entries
    .flatMap(([name, entry]) => name.startsWith("when@") ? entry.entries : [[name, entry] as const])
    .flatMap(([name, entry]) => routeOf(name, entry) ?? []);
  return routes.length > 0 ? { routes } : {};
}

function routeOf(name: string, entry: Tree): ConfiguredRoute | undefined {
  const { cite } = entry;
  const imports = entry.get("resource", "path").or(entry.get("resource")).text;
  if (imports !== undefined) {
    return { cite, imports, name: entry.get("name_prefix").text ?? "", paths: pathsIn(entry.get("prefix")) ?? [""] };
  }
  const paths = pathsIn(entry.get("path"));
  const methods = entry.get("methods").texts.flatMap((method) => method.toUpperCase().split("|"));
  const controller = entry.get("controller").or(entry.get("defaults", "_controller")).text;
  return paths && { cite, name, paths, methods, controller };
}

/** One path, or one for each locale. */
function pathsIn(tree: Tree): string[] | undefined {
  return tree.exists ? [...tree.texts, ...tree.entries.flatMap(([, localized]) => localized.texts)] : undefined;
}
