/** Reads `require`, `require_relative`, `load` and `autoload`. A path from the file's own folder starts with `./`. */

import { joinPath, nameOf } from "../../base/paths.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { isInMethod } from "./context.ts";

const OWN_FOLDER = /^(?:__dir__|File\.dirname\(__FILE__\))$/;
const DEEPEST_PATH = 8;

/** The path that an expression spells, if it is made of constants and the file's own place. */
function pathOf(node: Node | undefined, file: FactBuilder, depth = 0): string | undefined {
  if (!node || depth > DEEPEST_PATH) return undefined;
  const written = file.text(node);
  if (OWN_FOLDER.test(written)) return ".";
  if (written === "__FILE__") return `./${nameOf(file.path)}`;
  const joined = (pieces: (Node | undefined)[], joint: string) => {
    const paths = pieces.map((piece) => pathOf(piece, file, depth + 1));
    return paths.includes(undefined) ? undefined : paths.join(joint);
  };
  if (node.type === "string_content") return written;
  if (node.type === "string" || node.type === "interpolation") return joined(parts(node), "");
  if (node.type === "binary" && field(node, "operator")!.type === "+") return joined(parts(node), "");
  if (node.type !== "call" || field(node, "receiver")?.type !== "constant") return undefined;
  const args = parts(field(node, "arguments"));
  if (written.startsWith("File.join")) return joined(args, "/");
  return written.startsWith("File.expand_path") ? joined(args.toReversed(), "/") : undefined;
}

/** Records the import that a call without a receiver is, if it is one. */
export function readRequire(call: Node, name: string, args: Node[], file: FactBuilder): void {
  if (!/^(?:require|require_relative|require_dependency|load|autoload)$/.test(name)) return;
  const path = pathOf(args[name === "autoload" ? 1 : 0], file);
  if (!path || (name === "load" && !/\.(?:rb|rake)$/.test(path))) return;
  const isRelative = name === "require_relative" || path.startsWith(".");
  file.importAt(call, {
    specifier: isRelative ? `./${joinPath(path)}` : path,
    deferred: name === "autoload" || isInMethod(file) || undefined,
  });
}
