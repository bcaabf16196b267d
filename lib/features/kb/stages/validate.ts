/** Says what is wrong with a manifest that an agent returned. */

import { loadAll, YAMLException } from "js-yaml";
import type * as z from "zod";
import { sortedBy } from "../../../base/order.ts";
import { clip, linesOf } from "../../../base/text.ts";
import { plainText } from "../../../guard/markup.ts";
import { findSecrets } from "../../../guard/secrets.ts";
import type { Tree } from "../../../text/data/tree.ts";
import { parseYaml } from "../verify/yaml_tree.ts";
import { stageManifestSchema } from "./contract.ts";

const MANIFEST = "manifest";
const BRIEF = "recon_brief";
const MOST_ALIASES = 20;
const LONGEST_MESSAGE = 300;

export interface ManifestFault {
  line: number;
  message: string;
}

export interface ManifestValidation {
  manifests: number;
  /** By line. */
  faults: ManifestFault[];
}

/** Checks one manifest or several, as separate YAML documents. The scout's brief may come before them. */
export function validateManifests(text: string): ManifestValidation {
  const faults = findSecrets(text).map(({ start, kind }) => ({ line: start, message: `It holds a secret (${kind})` }));
  const documents = readDocuments(text, faults) ?? [];
  const manifests = documents.filter(({ tree }) => tree.get(MANIFEST).exists).length;
  const found = [...faults, ...documents.flatMap(({ tree, value }, i) => documentFaults(tree, value, i === 0))];
  if (manifests === 0 && found.length === 0) found.push({ line: 1, message: `There is no "${MANIFEST}:" document` });
  return {
    manifests,
    faults: sortedBy(found, ({ line }) => line)
      .map(({ line, message }) => ({ line, message: clip(plainText(message), LONGEST_MESSAGE) })),
  };
}

/** Each document twice: the tree knows the lines, and the value tells `3` from `"3"`. */
function readDocuments(text: string, faults: ManifestFault[]): { tree: Tree; value: unknown }[] | undefined {
  const lines = linesOf(text);
  const fence = lines.findIndex((line) => line.startsWith("```"));
  if (fence !== -1) return void faults.push({ line: fence + 1, message: "It must be bare YAML, without a code fence" });
  const trees = parseYaml({ line: 0, lines, isClosed: true }, (line, _, message) => faults.push({ line, message }));
  try {
    return trees && loadAll(text, { maxAliases: MOST_ALIASES }).map((value, i) => ({ tree: trees[i], value }))
      .filter(({ value }) => value !== null);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    faults.push({ line: (error.mark?.line ?? 0) + 1, message: `YAML does not parse: ${error.reason}` });
  }
}

function documentFaults(tree: Tree, value: unknown, isFirst: boolean): ManifestFault[] {
  const fault = ({ cite }: Tree, message: string) => ({ line: cite.start, message });
  const { entries } = tree;
  if (entries.length === 0) {
    return [fault(tree, `It must be a mapping with the key "${MANIFEST}", not prose or a list`)];
  }
  if (entries.length === 1 && entries[0][0] === BRIEF) {
    if (!isFirst) return [fault(tree, `"${BRIEF}" must come before the manifest`)];
    return entries[0][1].entries.length > 0 ? [] : [fault(tree, `"${BRIEF}" must be a mapping`)];
  }
  const strangers = entries.filter(([key]) => key !== MANIFEST).map(([key, field]) =>
    fault(
      field,
      key === BRIEF
        ? `"${BRIEF}" must be a document of its own, ended by ---`
        : `The only top-level key must be exactly "${MANIFEST}", not "${key}"`,
    )
  );
  if (!tree.get(MANIFEST).exists) return strangers;
  const issues = stageManifestSchema.safeParse((value as Record<string, unknown>)[MANIFEST]).error?.issues ?? [];
  return [...strangers, ...issues.flatMap((issue) => issueFaults(issue, tree))];
}

function issueFaults(issue: z.core.$ZodIssue, document: Tree): ManifestFault[] {
  const path = [MANIFEST, ...issue.path];
  const tree = path.reduce<Tree>(
    (parent, key) => (typeof key === "number" && parent.items[key]) || parent.get(String(key)),
    document,
  );
  const name = path.map((key) => typeof key === "number" ? `[${key}]` : `.${String(key)}`).join("").slice(1);
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => ({ line: tree.get(key).cite.start, message: `"${key}" is not a key of ${name}` }));
  }
  const found = tree.text ? `; found "${tree.text}"` : "";
  return [{ line: tree.cite.start, message: tree.exists ? `${name} ${issue.message}${found}` : `${name} is missing` }];
}
