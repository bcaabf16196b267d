import assert from "node:assert/strict";
import { replaceFile } from "./replace_file.ts";

/** What happens on a system where the first renames fail with these codes. */
function outcomeOf(locksOpenFiles: boolean, codes: string[]): string {
  let pauses = 0;
  const rename = () => {
    if (codes.length > 0) throw Object.assign(new Error(codes[0]), { code: codes.shift() });
  };
  try {
    replaceFile("a", "b", { locksOpenFiles, rename, pause: () => pauses++ });
    return `replaced after ${pauses}`;
  } catch (error) {
    return `${(error as Error).message} after ${pauses}`;
  }
}

Deno.test("replaceFile() waits for a file that another program holds, but not for ever", () => {
  assert.equal(outcomeOf(true, ["EPERM", "EBUSY", "EACCES"]), "replaced after 3");
  assert.equal(outcomeOf(true, Array(100).fill("EBUSY")), "EBUSY after 7");
});

Deno.test("replaceFile() does not wait where waiting cannot help", () => {
  assert.deepEqual([outcomeOf(true, ["ENOSPC"]), outcomeOf(false, ["EACCES"])], ["ENOSPC after 0", "EACCES after 0"]);
});
