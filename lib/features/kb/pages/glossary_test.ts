import { testPage } from "../../../../tests/support/pages.ts";

testPage("glossary", "quotes the terms that the code uses, and comments that say more than a name", {
  "docs/a.md": "A *lid* is a cover for boxes.\n\nA *socket* is an endpoint.\n",
  "a.ts": "/** Keeps dust out of a box. */\nexport class Lid {}\n/** The box class. */\nexport class Box {}\n",
}, {
  has: ['{term: lid, meaning: "A lid is a cover for boxes.", cite: "docs/a.md#L1-L1"}', "{term: Lid, meaning:"],
  lacks: ["socket", "term: Box"],
});
