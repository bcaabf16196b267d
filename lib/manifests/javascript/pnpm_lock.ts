import { joinPath } from "../../base/paths.ts";
import type { Tree } from "../../text/data/tree.ts";
import { readYaml } from "../../text/data/yaml.ts";
import { LOCAL, lockFacts } from "../locked_versions.ts";
import type { CatalogFacts, LockedVersion } from "../types.ts";

const FIELDS = ["dependencies", "devDependencies", "optionalDependencies"];

/** Reads `pnpm-lock.yaml`, from version 5 on. A document that locks pnpm itself may come first, and adds nothing. */
export function catalog(path: string, text: string): CatalogFacts {
  const versions = readYaml(path, withoutTransitivePackages(text)).flatMap((document) => {
    const importers = document.get("importers");
    return (importers.exists ? importers.entries : [[".", document] as const])
      .flatMap(([folder, importer]) => versionsOf(joinPath(folder), importer));
  });
  return lockFacts("npm", "pnpm", versions);
}

/** Blanks the sections that make up nearly all of the file and name no direct dependency. Line numbers stay. */
function withoutTransitivePackages(text: string): string {
  let skipping = false;
  return text.split("\n").map((line) => {
    if (/^[^\s#]/.test(line)) skipping = /^(?:packages|snapshots):/.test(line);
    return skipping ? "" : line;
  }).join("\n");
}

function versionsOf(importer: string, fields: Tree): LockedVersion[] {
  return FIELDS.flatMap((field) => fields.get(field).entries).flatMap(([name, entry]) => {
    const { text, cite } = entry.get("version").or(entry);
    return text ? { name, version: bareVersion(text), importer, line: cite.start } : [];
  });
}

/** Takes off the peers (`1.0.0(react@19.0.0)`, `1.0.0_react@17.0.2`) and an alias's real name (`ms@2.1.3`, `/ms/2.1.3`). */
function bareVersion(reference: string): string {
  if (/^(?:link|file):/.test(reference)) return LOCAL;
  const unpeered = reference.split("(", 1)[0];
  return /^(?:\/?(?:@[^/@]+\/)?[^/@:]+[@/])??(\d+\.\d+\.\d[^_/@]*)(?:_|$)/.exec(unpeered)?.[1] ?? unpeered;
}
