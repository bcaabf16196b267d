/** Checks the colours and typefaces that the tone-of-voice file refers to. It need not refer to any. */

import { asHex, COLOUR_ROLES, type Design } from "../detect/design.ts";
import { escaped, replacement } from "../edits.ts";
import { claimAt, findIn, isClaimed, statementsOf } from "../reading/claims.ts";
import type { ContextFile, Fact, Finding, Range, Statement } from "../types.ts";

const ROLE = new RegExp(
  String.raw`(?<=\bbrand )(?:primary|secondary|accent)\b|\b(?!brand (?:primary|secondary|accent))(?:${COLOUR_ROLES})\b`,
  "i",
);
const COLOUR = /#(?:[\da-f]{6}|[\da-f]{3})\b/i;
const FONT =
  /\b(?:fonts?(?: family)?|typefaces?|typography)[ :|]{0,3}[:|][\s"']{1,20}(?<value>[a-z]\w*(?: [a-z]\w*){0,2})(?=\s*(?:[,("'|]|$))/i;
/** What rounding may cost a channel on its way from HSL. */
const TOLERANCE = 2;

/** Colours and typefaces that differ from the design tokens. */
export function checkDesign(file: ContextFile, { colours, fonts }: Design): Finding[] {
  return statementsOf(file).flatMap((statement) => {
    const { passage } = statement;
    const [role, colour, font] = [ROLE, COLOUR, FONT].map((pattern) => findIn(passage, pattern));
    const defined = colours.filter(({ label }) => label === role?.value.toLowerCase());
    const isOtherColour = colour && role && role.start < colour.start &&
      defined.every(({ value }) => value.startsWith("#") && !isClose(value, asHex(colour.value)));
    const isOtherFont = font && /^[A-Z]/.test(font.value) &&
      !fonts.some(({ value }) => value.toLowerCase().startsWith(font.value.toLowerCase().split(" ")[0]));
    return [
      ...isOtherColour ? contradiction(statement, colour, defined[0]) : [],
      ...isOtherFont ? contradiction(statement, font, fonts[0]) : [],
    ];
  });
}

function contradiction(statement: Statement, said: Range & { value: string }, fact: Fact | undefined): Finding[] {
  if (!fact || !isClaimed(statement.passage, said)) return [];
  const edit = replacement(statement.file, said, escaped(fact.value));
  const values = { seedValue: said.value, detected: fact.value, evidence: fact.cite };
  return [{ ...claimAt(statement, said.start), domain: "design", issue: "Contradiction", ...values, edit }];
}

function isClose(a: string, b: string): boolean {
  const channel = (hex: string, at: number) => parseInt(hex.slice(at, at + 2), 16);
  return [1, 3, 5].every((at) => Math.abs(channel(a, at) - channel(b, at)) <= TOLERANCE);
}
