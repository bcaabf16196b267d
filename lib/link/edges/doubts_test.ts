import { checkGraph } from "../../../tests/support/graph_cases.ts";

Deno.test("A property of a function is unsettled, and one of a list is not", () =>
  checkGraph({
    files: { "a.ts": "export function set(run: () => void, all: number[]) {\n  run.retries = all.length;\n}" },
    unsettled: ["2 retries: unknown receiver"],
  }));
