/** A file in a `config` folder that returns an array defines settings: `mail.from.name` is a key within keys of `mail.php`. */

import type { FactBuilder } from "../parsing/builder.ts";
import { parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";

const CONFIG_FILE = /(?:^|\/)config\/([\w/-]+)\.php$/i;
const KEY = /^(["'])([\w-]{1,80})\1$/;
const DEEPEST_KEY = 4;

/** `returned` is what the top level of the file returns. */
export function defineSettings(returned: Node | null, file: FactBuilder): void {
  const name = CONFIG_FILE.exec(file.path)?.[1];
  if (name && returned) defineKeys(returned, name.replaceAll("/", "."), file, 1);
}

function defineKeys(array: Node, prefix: string, file: FactBuilder, depth: number): void {
  if (array.type !== "array_creation_expression" || depth > DEEPEST_KEY) return;
  for (const element of parts(array)) {
    const [keyNode, value] = parts(element), key = value && KEY.exec(file.text(keyNode))?.[2];
    if (!key) continue;
    const name = `${prefix}.${key}`;
    // The value may be a secret, so the signature has none.
    file.defineLeaf(element, { name, kind: "setting", visibility: "internal", signature: name });
    defineKeys(value, name, file, depth + 1);
  }
}
