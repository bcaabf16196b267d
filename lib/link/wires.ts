/**
 * The edges that frameworks make, where the language makes none. Most become plain calls and uses of the file that
 * shows them. These are the rest, which the graph joins when it is asked, so that no file's link reads another's.
 */

import type { CodeSymbol, NamedUse, Use } from "./graph.ts";

export interface Wires {
  /** Uses that stand in another file, as in the template to which this file gives its variables. */
  elsewhere: Use[];
  namedUses: NamedUse[];
  names: { space: string; name: string; symbol: CodeSymbol }[];
}
