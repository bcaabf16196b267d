import { checkGraph } from "../../../tests/support/graph_cases.ts";

Deno.test("A shell variable is read and written, in arithmetic too, unless a local hides it", () =>
  checkGraph({
    files: {
      "a.sh": `COUNT=0
bump() {
  COUNT=1
  ((COUNT += 2))
  : $((COUNT * 2))
  unset COUNT
  local COUNT
  : "$COUNT"
}`,
    },
    references: ["3 write COUNT", "4 write COUNT", "5 value COUNT", "6 write COUNT"],
  }));

Deno.test("A library's use of a variable that it does not see is unsettled under that name", () =>
  checkGraph({ files: { "lib.sh": "SIZE=$OUTER" }, unsettled: ["1 OUTER: unbound name"] }));

Deno.test("a loop over the arguments needs no semicolon", () =>
  checkGraph({
    files: {
      "a.sh": `die() { :; }
for arg do
  die "$arg"
done
`,
    },
    problems: [],
  }));
