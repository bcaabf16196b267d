import assert from "node:assert/strict";
import { ScratchGit } from "../../tests/support/scratch_git.ts";
import { parseMailmap } from "./mailmap.ts";

const MAILMAP = `# A comment <no@x>
Ada Byron <ada@x>
<bob@new> <bob@old>
Bob Ray <bob@old>
Cy Young  <cy@new>   <CY@old>  # trailing
Di One <di@one> di <shared@x>
Ed Two <ed@two> Ed <shared@x>
no address here
`;

Deno.test("parseMailmap() maps each form of line as git does", () => {
  using repo = new ScratchGit({ ".mailmap": MAILMAP });
  const proper = parseMailmap(MAILMAP);
  for (const written of ["a ADA@x", "b bob@old", "c cy@old", "DI shared@x", "ed shared@x", "f shared@x", "g no@x"]) {
    const [name, email] = written.split(" ");
    const mapped = proper({ name, email });
    assert.equal(`${mapped.name} <${mapped.email}>`, repo.git("check-mailmap", `${name} <${email}>`));
  }
});
