/** The JSON files that users hand in. A fault is refused with its line and its path in the document. */

import { findNodeAtLocation, getNodePath, getNodeValue, type Node } from "jsonc-parser";
import type * as z from "zod";
import { InputError } from "../base/errors.ts";
import { parseJson } from "../base/json.ts";
import { clip, lineFinder } from "../base/text.ts";
import { decodeText, encodingProblem } from "./decode.ts";

/** A file, and how to name it to the user. */
export interface InputFile {
  label: string;
  content: Uint8Array;
}

type Location = (string | number)[];

const LONGEST_LOCATION = 120;

/**
 * The value of a JSON file that fits `schema` and repeats no key. Anything else is an `InputError`, which shows the
 * path to the fault as `shown` gives it.
 */
export function readJsonInput<Schema extends z.ZodType>(
  file: InputFile,
  schema: Schema,
  shown = (path: string) => path,
): z.output<Schema> {
  const text = decodeText(file.content);
  const invalid = encodingProblem(file.content, text);
  if (invalid) throw new InputError(`${file.label}:${invalid.line}: ${invalid.reason}; save the file as UTF-8`);
  const { root, value } = parse(file.label, text);
  const refuse = (node: Node, location: Location, cause: string) =>
    new InputError(`${file.label}:${lineFinder(text)(node.offset)}: ${shown(describe(location))}: ${cause}`);

  const repeated = repeatedProperty(root);
  if (repeated) throw refuse(repeated, getNodePath(repeated.children![1]), "duplicate key; keep one of them");
  const parsed = schema.safeParse(value, {
    error: ({ code }) => code === "unrecognized_keys" ? "unknown key; correct or remove it" : undefined,
  });
  if (parsed.success) return parsed.data;

  // A misspelt key also leaves the right one missing, and the misspelling says more.
  const issue = parsed.error.issues.find(({ code }) => code === "unrecognized_keys") ?? parsed.error.issues[0];
  const isUnknown = issue.code === "unrecognized_keys";
  const location = [...issue.path as Location, ...isUnknown ? [issue.keys[0]] : []];
  const node = findNodeAtLocation(root, location);
  if (!node) throw refuse(findNodeAtLocation(root, location.slice(0, -1)) ?? root, location, "missing; add it");
  throw refuse(node, location, issue.message.replace("Invalid input: ", ""));
}

/** A check for a list in which no two items may have the same `identityOf`. `field` is where to point. */
export function withoutRepeats<T>(identityOf: (item: T) => string, ...field: string[]): z.core.CheckFn<T[]> {
  return ({ value, issues }) => {
    const identities = value.map(identityOf);
    identities.forEach((identity, index) => {
      const first = identities.indexOf(identity);
      const message = `${JSON.stringify(identity)} is a duplicate of item ${first}; keep one of them`;
      if (first < index) issues.push({ code: "custom", input: value, path: [index, ...field], message });
    });
  };
}

function parse(label: string, text: string): { root: Node; value: unknown } {
  try {
    const { root, fault } = parseJson(text);
    if (fault) throw new InputError(`${label}:${lineFinder(text)(fault.offset)}: ${fault.reason}`);
    if (!root) throw new InputError(`${label}: the file is empty; expected JSON`);
    return { root, value: getNodeValue(root) };
  } catch (error) {
    throw error instanceof RangeError ? new InputError(`${label}: nested too deeply to read`) : error;
  }
}

function repeatedProperty(root: Node): Node | undefined {
  const nodes = [root];
  for (const { type, children = [] } of nodes) {
    const keys = new Set<string>();
    for (const child of children) {
      nodes.push(child);
      if (type !== "object") continue;
      const key = child.children![0].value;
      if (keys.has(key)) return child;
      keys.add(key);
    }
  }
}

/** `rules[2].matches[0]`. */
function describe(location: Location): string {
  const steps = location.map((step) => typeof step === "number" ? `[${step}]` : `.${step}`);
  return clip(steps.join("").replace(/^\./, ""), LONGEST_LOCATION) || "the document";
}
