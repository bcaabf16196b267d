/** Works out the path that `source` is given, as far as the script itself tells. */

import { nameOf } from "../../base/paths.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { OWN_FOLDER } from "./linking.ts";
import { operatorOf, variableOf } from "./words.ts";

const NAMES_THE_SCRIPT = /^\$\{?(?:0|BASH_SOURCE(?:\[0\])?|BATS_TEST_FILENAME)(?![\w[])/;
const KEEPS_THE_PATH = /^(?:cd|realpath|g?readlink|echo)$/;
const DEEPEST_NESTING = 12;
const LONGEST_PATH = 500;

export class ScriptPaths {
  readonly #assigned = new Map([["BATS_TEST_DIRNAME", OWN_FOLDER]]);

  constructor(private readonly file: FactBuilder) {}

  /** Notes what a variable holds from here on. */
  assign(name: string, value: Node | undefined): void {
    const path = this.of(value);
    if (path === "" || path.length > LONGEST_PATH) this.#assigned.delete(name);
    else this.#assigned.set(name, path);
  }

  /** The path that a word spells. A part that is not known is left as `$NAME` or `$(…)`. */
  of(node: Node | undefined, depth = 0): string {
    if (!node) return "";
    if (depth > DEEPEST_NESTING) return "$(…)";
    switch (node.type) {
      case "string":
      case "concatenation":
        return parts(node).map((piece) => this.of(piece, depth + 1)).join("");
      case "raw_string":
        return this.file.text(node).slice(1, -1);
      case "simple_expansion":
      case "expansion":
        return this.#expanded(node, depth);
      case "command_substitution":
        return this.#printedBy(node, depth) ?? "$(…)";
      default:
        return this.file.text(node);
    }
  }

  #expanded(node: Node, depth: number): string {
    const written = this.file.text(node);
    const variable = variableOf(node, this.file);
    const name = variable ? this.file.text(variable) : "_";
    const held = NAMES_THE_SCRIPT.test(written) ? `${OWN_FOLDER}/${nameOf(this.file.path)}` : this.#assigned.get(name);
    if (written.endsWith("%/*}")) return held === undefined ? "$(…)" : `${held}/..`;
    const operator = node.type === "expansion" ? operatorOf(node) : "}";
    if (/^:?[-=]$/.test(operator)) {
      return held ?? (parts(node).slice(1).map((piece) => this.of(piece, depth + 1)).join("") || `$${name}`);
    }
    return /^(?:\}|:?\?)$/.test(operator) ? held ?? `$${name}` : "$(…)";
  }

  /** `$(dirname X)`, `$(realpath X)` and `$(cd X && pwd)`. */
  #printedBy(substitution: Node, depth: number): string | undefined {
    const [command] = substitution.descendantsOfType(["command"]);
    const name = field(command, "name")?.text ?? "";
    const operand = command?.childrenForFieldName("argument").find((it) => !this.file.text(it).startsWith("-"));
    if (operand && name === "dirname") return `${this.of(operand, depth + 1)}/..`;
    return operand && KEEPS_THE_PATH.test(name) ? this.of(operand, depth + 1) : undefined;
  }
}
