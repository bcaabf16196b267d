/** ERB: Ruby between `<%` and `%>`. */

import { syntax as ruby } from "../ruby/syntax.ts";
import { blanked, embeddedSyntax, type Piece } from "./embedded.ts";
import { stretchesIn } from "./stretches.ts";

/** A comment would run on past `%>`, over whatever else is on its line. */
const LAST_COMMENT = /(?<=^|\s)#(?!\{)[^\n"']{0,500}$/;

function piecesIn(source: string): Piece[] {
  return stretchesIn(source, /<%(?:==?|[-#%])?/g, (opener) => opener === "<%%" ? undefined : "%>")
    .map(({ opener, start, code }) => {
      const kept = opener === "<%#" ? blanked(code) : code.replace(/-$/, " ").replace(LAST_COMMENT, blanked);
      return { start, code: `${blanked(opener)}${kept} ;` };
    }).toArray();
}

export const syntax = embeddedSyntax({ engine: "ERB", host: ruby, piecesIn });
