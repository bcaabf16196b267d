import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { handWrittenPage } from "../../../../tests/support/knowledge_base.ts";
import { type FileContents, MemoryFolder } from "../../../../tests/support/memory_folder.ts";
import { Project } from "../../../../tests/support/project.ts";
import { FileError } from "../../../base/errors.ts";

const NOTE = "notes/why.md";
const OPEN = "def open(key):\n    lid = key.turn()\n    return lid\n";
const CHANGED = OPEN.replace("turn", "twist");
const CITE = "a.py#L1-L3 symbol: open";
const BOX = { "a.py": OPEN };
const method = (owner: string, body = "pass") => `class ${owner}:\n    def shut(self):\n        ${body}\n`;
const note = (body: string) => handWrittenPage("notes/why", body);

async function anchored(source: FileContents, body = `cite: ${CITE}`, output = new MemoryFolder()): Promise<Project> {
  const project = new Project(source, output);
  await project.dissect();
  project.output.write(NOTE, note(body));
  assert.deepEqual((await project.dissect()).noteFaults, []);
  return project;
}

async function kinds(result: ReturnType<Project["verify"]>): Promise<string> {
  return (await result).faults.filter(({ page }) => page.startsWith("notes/")).map(({ kind }) => kind).join();
}

/** After the code has become `after`, a rerun and a fix leave the note citing `now`, with this fault or none. */
function check(name: string, before: FileContents, cite: string, after: FileContents, now: string, fault = ""): void {
  Deno.test(`a fix ${name}`, async () => {
    const project = await anchored(before, `cite: ${cite}`);
    project.source = after;
    await project.dissect();
    assert.equal(await kinds(project.verify()), fault || (now === cite ? "" : "moved"));
    for (const _ of ["once", "again"]) {
      assert.equal(await kinds(project.fix()), fault);
      assert.equal(project.output.text(NOTE), note(`cite: ${now}`));
      await project.dissect();
    }
  });
}

check("leaves a cite whose code is untouched", BOX, CITE, { "a.py": `${OPEN}x = 1\n` }, CITE);
check("follows a shift that keeps the name in range", BOX, CITE, { "a.py": `\n${OPEN}` }, "a.py#L2-L4 symbol: open");
check(
  "follows a symbol to another file",
  BOX,
  CITE,
  { "a.py": "from b import open\n", "b.py": OPEN },
  `b${CITE.slice(1)}`,
);
check("follows lines without a symbol", BOX, "a.py#L2-L2", { "a.py": `\n\n${OPEN}` }, "a.py#L4-L4");
check("follows a renamed text file", { "a.txt": "x\ny\n" }, "a.txt#L2-L2", { "b.txt": "y\n" }, "b.txt#L1-L1");
check("takes line ends for no change", BOX, CITE, { "a.py": `\ufeff${OPEN.replaceAll("\n", " \r\n")}` }, CITE);
check("flags code that changed in place", BOX, CITE, { "a.py": CHANGED }, CITE, "changed");
check(
  "flags code that changed and shifted",
  BOX,
  CITE,
  { "a.py": `\n${CHANGED}` },
  "a.py#L2-L4 symbol: open",
  "changed",
);
check("flags code that changed as it moved", BOX, CITE, { "b.py": CHANGED }, `b${CITE.slice(1)}`, "changed");
check("flags a definition that grew", BOX, CITE, { "a.py": `${OPEN}    x()\n` }, "a.py#L1-L4 symbol: open", "changed");
check("leaves lines that changed", BOX, "a.py#L2-L2", { "a.py": `\n${CHANGED}` }, "a.py#L2-L2", "changed");
check("reports a symbol that is gone", BOX, CITE, { "a.py": "x = open(1)\n\n\n" }, CITE, "gone");
check("reports a symbol that went to two files", BOX, CITE, { "b.py": OPEN, "c.py": OPEN }, CITE, "ambiguous");
check("takes no older copy for a move", { ...BOX, "b.py": OPEN }, CITE, { "b.py": OPEN }, CITE, "ambiguous");
check("takes no older namesake for a move", { ...BOX, "b.py": CHANGED }, CITE, { "b.py": CHANGED }, CITE, "ambiguous");
check(
  "follows a method when its twin has taken its lines",
  { "a.py": method("Box") + method("Tin") },
  "a.py#L2-L3 symbol: shut",
  { "a.py": method("Tin") + method("Box") },
  "a.py#L5-L6 symbol: shut",
);
check(
  "does not slip to the twin of a method that changed",
  { "a.py": method("Box") + method("Tin") },
  "a.py#L2-L3 symbol: shut",
  { "a.py": method("Box", "x()") + method("Tin") },
  "a.py#L2-L3 symbol: shut",
  "changed",
);
check(
  "flags a method that has another owner",
  { "a.py": method("Box") },
  "a.py#L2-L3 symbol: shut",
  { "b.py": method("Tin") },
  "b.py#L2-L3 symbol: shut",
  "changed",
);
check("does not choose between a name and its code", BOX, CITE, { "a.py": CHANGED, "b.py": OPEN }, CITE, "ambiguous");
check("takes no other kind of definition for a change", BOX, CITE, { "a.py": "\nopen = 1\n" }, CITE, "ambiguous");
check(
  "tells repeated lines apart by what is around them",
  { "a.txt": "x\n1\n2\n3\n4\nx\n5\n6\n7\n" },
  "a.txt#L6-L6",
  { "a.txt": "a\nb\nc\nd\ne\nx\n1\n2\n3\n4\nx\n5\n6\n7\n" },
  "a.txt#L11-L11",
);

Deno.test("a changed cite is reported until it is accepted or edited", async () => {
  for (const target of [NOTE, `kb/${NOTE}:8`, undefined]) {
    const project = await anchored(BOX);
    project.source = { "a.py": `\n${CHANGED}` };
    await project.dissect();
    if (!target) project.edit(NOTE, (text) => text.replace("L1-L3", "L2-L4"));
    assert.equal(await kinds(target ? project.fix(target) : project.fix()), "");
    project.source = { "a.py": `\n${OPEN}` };
    assert.equal(await kinds(project.verify()), "changed");
  }
});

Deno.test("a cite of what is gone cannot be accepted, nor one that is not there", async () => {
  const project = await anchored(BOX);
  project.source = { "a.py": "x = open(1)\n\n\n" };
  assert.equal(await kinds(project.fix(NOTE)), "gone");
  await assert.rejects(project.fix(`${NOTE}:9`), { name: "InputError", message: /names no cite/ });
});

Deno.test("a cite that slipped before it was anchored is mended, and flagged", async () => {
  const project = new Project(BOX);
  await project.dissect();
  project.output.write(NOTE, note(`cite: ${CITE}`));
  assert.equal((await project.verify()).unanchored, 1);
  project.source = { "a.py": `\n${OPEN}` };
  await project.dissect();
  assert.equal(await kinds(project.fix()), "changed");
  assert.equal(project.output.text(NOTE), note("cite: a.py#L2-L4 symbol: open"));
});

Deno.test("an anchor outlives the renaming of its note, and a slip in its YAML", async () => {
  const body = '```yaml\n- {name: open, kind: function, cite: "a.py#L1-L3"}\n```';
  const project = await anchored(BOX, body);
  project.source = { "a.py": CHANGED };
  project.edit(NOTE, (text) => text.replace("{name", "{{name"));
  await project.dissect();
  project.output.remove(NOTE);
  project.output.write("notes/how.md", handWrittenPage("notes/how", body));
  await project.dissect();
  assert.equal(await kinds(project.verify()), "changed");
});

const FORMS = (range: string) =>
  note(
    `Größe, not a.py#L1-L3 (cite: \`${range}\`).  \n\n> - cite: \u00a0${range} symbol: open\n\n` +
      `\`\`\`yaml\n- {cite: '${range}'} # a.py#L1-L3\n- "cite":\n    ${range}\n\`\`\``,
  );
const SAVED: Record<string, (text: string) => Uint8Array> = {
  "a BOM and CRLF": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  "mixed line ends, and none at the end": (text) => Buffer.from(text.replaceAll("\n\n", "\r\r\n").trimEnd()),
  "UTF-16LE": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
};
for (const [name, save] of Object.entries(SAVED)) {
  Deno.test(`a fix changes only the cites of a note saved with ${name}`, async () => {
    const project = await anchored(BOX);
    project.output.write(NOTE, save(FORMS("a.py#L1-L3")));
    await project.dissect();
    project.source = { "b.py": "\n".repeat(9) + OPEN };
    assert.equal(await kinds(project.fix()), "");
    assert.deepEqual([...project.output.read(NOTE)], [...save(FORMS("b.py#L10-L12"))]);
  });
}

Deno.test("a fix leaves a note that is not valid UTF-8, and says why", async () => {
  const project = await anchored(BOX);
  const saved = Buffer.from(note("Größe.\n\ncite: a.py#L1-L3"), "latin1");
  project.output.write(NOTE, saved);
  await project.dissect();
  project.source = { "b.py": "\n".repeat(9) + OPEN };
  const { faults, mended } = await project.fix();
  assert.deepEqual([mended, [...project.output.read(NOTE)]], [[], [...saved]]);
  assert.match(faults.find(({ kind }) => kind === "encoding")!.message, /not valid UTF-8/);
});

Deno.test("a cite in the other Unicode form holds, and follows its code", async () => {
  const project = await anchored({ "cafe\u0301.py": OPEN }, "cite: caf\u00e9.py#L1-L3");
  assert.equal(await kinds(project.fix()), "");
  project.source = { "cafe\u0301.py": `\n${OPEN}` };
  assert.equal(await kinds(project.fix()), "");
  assert.equal(project.output.text(NOTE), note("cite: cafe\u0301.py#L2-L4"));
});

Deno.test("a fix leaves a cite whose new path would break its record", async () => {
  const body = (range: string) => `\`\`\`yaml\n- {cite: a.py#L1-L3}\n- {cite: "${range}"}\n\`\`\``;
  const project = await anchored(BOX, body("a.py#L1-L3"));
  project.source = { "[id]/a.py": OPEN };
  assert.equal(await kinds(project.fix()), "moved");
  assert.equal(project.output.text(NOTE), note(body("[id]/a.py#L1-L3")));
});

Deno.test("a fix that is cut short loses no flag", async () => {
  for (const failing of [NOTE, "anchors.yaml"]) {
    let writes = Infinity;
    const output = new class extends MemoryFolder {
      override write(path: string, content: string | Uint8Array): void {
        if (path === failing && --writes < 0) throw new FileError(path, "killed");
        super.write(path, content);
      }
    }();
    const project = await anchored(BOX, undefined, output);
    project.source = { "a.py": `\n${CHANGED}` };
    writes = failing === NOTE ? 0 : 1;
    await assert.rejects(project.fix(), { name: "FileError" });
    writes = Infinity;
    assert.equal(await kinds(project.fix()), "changed");
  }
});

Deno.test("a fix leaves a note that its author saves meanwhile", async () => {
  const saved = note(`Mine.\n\ncite: ${CITE}`);
  let isTyping = false;
  const output = new class extends MemoryFolder {
    override write(path: string, content: string | Uint8Array): void {
      if (isTyping && path === "anchors.yaml") super.write(NOTE, saved);
      super.write(path, content);
    }
  }();
  const project = await anchored(BOX, undefined, output);
  project.source = { "a.py": `\n${OPEN}` };
  isTyping = true;
  await assert.rejects(project.fix(), /why\.md": changed while plumb ran/);
  assert.equal(output.text(NOTE), saved);
  isTyping = false;
  assert.equal(await kinds(project.fix()), "");
});

Deno.test("a run clears away what a killed fix left among the notes, and nothing else", async () => {
  const project = await anchored(BOX);
  for (const name of [crypto.randomUUID(), "mine"]) project.output.write(`notes/${name}.plumb-tmp`, "half");
  await project.dissect();
  assert.deepEqual(project.output.list("notes").map(({ name }) => name).sort(), ["mine.plumb-tmp", "why.md"]);
});

Deno.test("anchors hold no source text, and do not depend on a secret", async () => {
  const anchorsWith = async (password: string) =>
    (await anchored({ "a.py": OPEN.replace("turn()", `turn("postgres://me:${password}@db/app")`) }))
      .output.text("anchors.yaml");
  const anchors = await anchorsWith("s3cr3t".repeat(2));
  assert.equal(anchors, await anchorsWith("t0p5ecr".repeat(3)));
  assert.doesNotMatch(anchors, /turn|lid|postgres/);
});

/** As the first release wrote it, with a key from a later one. Never update this text. */
const FIRST_FORMAT = `schema_version: 1
anchors:
  - {note: notes/why.md, to: "a.py#L1-L3 symbol: open", code: {hash: "cae2965ec73e661e", lines: 3, size: 40, around: "6e340b9cffb37a98"}, within: open, whole: 3, later: 1}
`;

Deno.test("anchors in the first format are read, also after a merge conflict", async () => {
  const conflicted = FIRST_FORMAT.replace("anchors:\n", "anchors:\n<<<<<<< HEAD\n=======\n") + ">>>>>>> other\n";
  for (const text of [FIRST_FORMAT, conflicted.replaceAll("\n", "\r\n")]) {
    const output = new MemoryFolder({ [NOTE]: note(`cite: ${CITE}`), "anchors.yaml": text });
    const { mended } = await new Project({ "a.py": `\n${OPEN}` }, output).fix();
    assert.deepEqual(mended, [{ page: NOTE, line: 8, action: "moved", from: "a.py#L1-L3", to: "a.py#L2-L4" }]);
  }
});

Deno.test("anchors that are damaged or newer are refused, and kept", async () => {
  for (const [text, message] of [["anchors: [", /is damaged/], ["schema_version: 2\n", /upgrade plumb/]] as const) {
    const project = await anchored(BOX);
    project.output.write("anchors.yaml", text);
    await assert.rejects(project.dissect(), { name: "InputError", message });
    assert.equal(project.output.text("anchors.yaml"), text);
  }
});

Deno.test("the index links the notes, and their anchors go with the last of them", async () => {
  const project = await anchored(BOX);
  assert.ok(project.output.text("index.md").includes("[notes/why](notes/why.md) — The reasons."));
  project.output.remove(NOTE);
  await project.dissect();
  assert.deepEqual([project.output.stat("anchors.yaml"), (await project.verify()).faults], [undefined, []]);
});

Deno.test("a folder without pages is refused, and not touched", async () => {
  const project = new Project(BOX);
  for (const command of [() => project.verify(), () => project.fix(), () => project.check()]) {
    await assert.rejects(command, { name: "InputError", message: /No knowledge base/ });
  }
  assert.equal(project.output.files.size, 0);
});
