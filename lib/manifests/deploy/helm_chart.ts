import type { Tree } from "../../text/data/tree.ts";
import { readYamlMapping } from "../../text/data/yaml.ts";
import type { CatalogFacts, Resource } from "../types.ts";

/** Reads a Helm chart's `Chart.yaml`, with the charts that it depends on. */
export function catalog(path: string, text: string): CatalogFacts {
  const chart = readYamlMapping(path, text);
  const needed = chart.get("dependencies").items.flatMap((other) => chartOf("subchart", other));
  return { resources: [...chartOf("chart", chart), ...needed.map((one) => ({ ...one, package: `helm:${one.name}` }))] };
}

function chartOf(kind: string, fields: Tree): Resource[] {
  const name = fields.get("name").cited;
  return name ? [{ system: "Helm", kind, name: name.value, version: fields.get("version").text, cite: name.cite }] : [];
}
