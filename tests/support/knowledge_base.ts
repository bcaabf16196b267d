/** Material for the tests of the knowledge base. */

import * as fc from "fast-check";

const AWKWARD_PIECES = [
  ..."\\`*_[]()<>|~&#!:;=+-.,'\"{}%?/ \n\r\t\0\x85\u200b\u2028\ufeff",
  ...["```", "~~~", "---", "cite:", "cite: a.ts#L1-L9", "a.ts:12", "a.ts L3", "&amp;", "<!--", "](x.md)", "1.", "    "],
  ...["on", "no", "null", "1.10", "a", "名", "😀", "[REDACTED]"],
];

/** Text that is dense in what Markdown, YAML and the cite grammar give a meaning to. */
export const awkwardText: fc.Arbitrary<string> = fc.string({ unit: fc.constantFrom(...AWKWARD_PIECES), maxLength: 8 });

/** A hand-written page that is faultless but for `body`, which starts on line 8. */
export function handWrittenPage(id: string, body: string): string {
  return `---\ntype: guide\nid: ${id}\ntitle: Why\ndescription: The reasons.\n---\n\n${body}\n\n## Related\n`;
}
