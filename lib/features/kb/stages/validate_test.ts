import assert from "node:assert/strict";
import { validateManifests } from "./validate.ts";

const VALID = `manifest:
  agent: stack
  phases: [3, 10]
  status: complete
  missing: []
  files_written:
    - path: tech-stack.md
      covers: ["**"]
  key_findings: [a, b, c, d, e]
  files_analyzed: 4
  skipped_files: [{path: a.bin, reason: binary}]
  secrets_redacted: false
`;

function check(name: string, text: string, ...expected: string[]): void {
  Deno.test(`validateManifests() ${name}`, () => {
    const faults = validateManifests(text).faults.map(({ line, message }) => `${line}: ${message}`);
    assert.equal(faults.length, expected.length, faults.join("\n"));
    expected.forEach((start, i) => assert.ok(faults[i].startsWith(start), faults[i]));
  });
}

const edited = (from: string | RegExp, to: string) => VALID.replace(from, to);

check("accepts a manifest", VALID);
check("accepts the scout's two documents", `---\nrecon_brief: {project: a}\n---\n${VALID}---\n`);
check("refuses those merged", `recon_brief: {project: a}\n${VALID}`, `1: "recon_brief" must be a document of its own`);
check("refuses a brief alone", "recon_brief: {project: a}\n", `1: There is no "manifest:"`);
check("refuses nothing", "", `1: There is no "manifest:"`);
check("refuses prose", "I wrote the pages.\n", "1: It must be a mapping");
check("refuses a fence", `\`\`\`yaml\n${VALID}\`\`\`\n`, "1: It must be bare YAML");
check("refuses another top key", `dissection_${VALID}`, `1: The only top-level key must be exactly "manifest"`);
check("refuses a repeated key", `${VALID}  agent: b\n`, "13: Cannot parse this");
check("wants phases as a list", edited("[3, 10]", "3, 10"), "3: manifest.phases must be a list of integers");
check("wants integers", edited("10]", '"10"]'), "3: manifest.phases[1] must be an integer");
check("wants an exact status", edited("complete", "Done"), "4: manifest.status must be exactly complete or partial");
check("wants a partial stage to say why", edited("complete", "partial"), "5: manifest.missing must say what is absent");
check("wants a complete stage to miss nothing", edited("[]", "[a]"), "5: manifest.missing must be empty");
check(
  "refuses a bare path",
  edited(/path: (tech.*)\n.*/, "$1"),
  "7: manifest.files_written[0] must be a {path, covers}",
);
for (const path of ["/out/a.md", "C:\\a.md", "a/../../b.md", "manifest-stack.md"]) {
  check(`refuses the path ${path}`, edited("tech-stack.md", path), "7: manifest.files_written[0].path must");
}
check("wants five findings", edited(", e]", "]"), "9: manifest.key_findings must have 5 to 10 items");
check(
  "names each key that is missing or unknown",
  edited("files_analyzed", "files_analysed"),
  "1: manifest.files_analyzed is missing",
  `10: "files_analysed" is not a key of manifest`,
);
check("finds a secret", edited(" e]", ` "postgres://me:${"s3cr3t".repeat(2)}@db/app"]`), "9: It holds a secret");
