/** Where the shell names a variable without a `$`: in arithmetic, and after `unset`. */

import { UNKNOWN } from "../expr.ts";
import type { References } from "../parsing/references.ts";
import { variable } from "./words.ts";

export const REFERENCES: References = {
  types: ["variable_name"],
  translate(node, file) {
    // `unset -f open` names a function, and `NAME=value command` a variable of that command alone.
    const { type, text } = node.parent!;
    const isOther = type === "variable_assignment" || type === "declaration_command" ||
      /^(?:\w+ -f |\$\{?\d)/.test(text.slice(0, 20));
    return isOther ? UNKNOWN : variable(node, file);
  },
  declaring: ["for_statement.variable"],
  writing: ["postfix_expression", "unset_command"],
};
