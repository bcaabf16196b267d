import type { Tree } from "../../text/data/tree.ts";
import { readYamlMapping } from "../../text/data/yaml.ts";
import type { CatalogFacts, Resource } from "../types.ts";
import { defaultImage } from "./image.ts";

/** Reads the services of a compose file. The image of a service that is built is its own, and shows no technology. */
export function catalog(path: string, text: string): CatalogFacts {
  const resources = readYamlMapping(path, text).get("services").entries.map(([name, service]): Resource => {
    const image = service.get("build").exists ? undefined : service.get("image").cited;
    return {
      system: "Docker Compose",
      kind: "service",
      name,
      image: image && defaultImage(image.value),
      ports: service.get("ports").items.flatMap(portOf),
      cite: { ...service.head, end: Math.max(service.cite.start, image?.cite.end ?? 0) },
    };
  });
  return resources.length > 0 ? { resources } : {};
}

function portOf(port: Tree): string[] {
  const long = [...port.get("published").texts, ...port.get("target").texts].join(":");
  return long ? [long] : port.texts;
}
