import type { Tree } from "../../text/data/tree.ts";
import { readYaml } from "../../text/data/yaml.ts";
import type { CatalogFacts, Resource } from "../types.ts";

/** Other tools borrow `apiVersion` and `kind`, so only Kubernetes' own groups count. */
const API_VERSION = /^["']?apiVersion["']?: *["']?(?:(?:apps|batch|autoscaling|policy|[\w.-]{1,60}\.k8s\.io)\/)?v\d/m;
/** A line of a Helm or Jinja template, which is not YAML until it is rendered. */
const TEMPLATE = /^[ \t-]{0,80}(?:[\w./-]{1,100}: *)?\{[{%]/m;

/** Reads the objects of a YAML file that holds some for Kubernetes, one resource for each container. */
export function catalog(path: string, text: string): CatalogFacts {
  if (!API_VERSION.test(text) || TEMPLATE.test(text)) return {};
  const resources = readYaml(path, text).flatMap((document) => [document, ...document.get("items").items])
    .flatMap(resourcesOf);
  return resources.length > 0 ? { resources } : {};
}

function resourcesOf(object: Tree): Resource[] {
  const kind = object.get("kind").cited, name = object.get("metadata", "name").text;
  if (!kind || !name || !object.get("apiVersion").exists) return [];
  const spec = object.get("spec", "jobTemplate", "spec").or(object.get("spec"));
  const pod = spec.get("template", "spec").or(spec);
  const base = { system: "Kubernetes", kind: kind.value, name };
  const containers = [...pod.get("initContainers").items, ...pod.get("containers").items].flatMap((container) => {
    const image = container.get("image").cited;
    const ports = container.get("ports").items.flatMap((port) => port.get("containerPort").texts);
    return image ? { ...base, image: image.value, ports, cite: image.cite } : [];
  });
  const ports = spec.get("ports").items.flatMap((port) => port.get("port").texts);
  return containers.length > 0 ? containers : [{ ...base, ports, cite: kind.cite }];
}
