import assert from "node:assert/strict";
import { type FileContents, memoryRepository } from "../../../tests/support/memory_folder.ts";
import { Project } from "../../../tests/support/project.ts";
import { lastingDatabases, testWorkspace } from "../../../tests/support/workspace.ts";
import type { Codebase } from "../../analyses/codebase.ts";
import { FileError } from "../../base/errors.ts";
import { createFactReader } from "../../facts/reader.ts";
import type { FactReader } from "../../facts/types.ts";
import { citedSources } from "../kb/cited_sources.ts";
import { find } from "./find.ts";
import { keptOverview } from "./kept_overview.ts";
import { keptPages } from "./impact/kept_pages.ts";
import { termKey } from "./locate/document.ts";
import { locate } from "./locate/locate.ts";
import { overview } from "./overview.ts";
import { type QueryCache, queryCache } from "./query_cache.ts";

const SHOP = {
  "README.md": "# Shop\n\nSells boxes to anyone who asks.\n",
  "src/box.ts": "export function openBox() {}\n",
  "src/cart.ts": `import { openBox } from "./box.ts";\nexport function checkout() { openBox(); }\n`,
  "src/tax.ts": "export function addTax() {}\n",
};
const LARGE_FILE = 10_000;

/** Runs that share one store, as processes do. Each tells what it had to make. */
class Runs {
  readonly databases = lastingDatabases();
  reader: FactReader = createFactReader(() => 0);

  async open(files: FileContents): Promise<{ codebase: Codebase; cache: QueryCache; made: string[] }> {
    const workspace = testWorkspace({ databases: this.databases, reader: this.reader });
    const options = { selection: { include: [], exclude: [] }, largeFile: LARGE_FILE };
    const codebase = await workspace.codebase(memoryRepository(files), options);
    const real = queryCache(workspace, LARGE_FILE), made: string[] = [];
    const cache: QueryCache = {
      ofCodebase: (name, snapshot, variant, make) =>
        real.ofCodebase(name, snapshot, variant, () => (made.push(name), make())),
      ofEachFile: (name, files, make) => real.ofEachFile(name, files, (file) => (made.push(file.path), make(file))),
    };
    return { codebase, cache, made };
  }

  async locate(files: FileContents, task: string): Promise<{ paths: string[]; made: string[] }> {
    const { codebase, cache, made } = await this.open(files);
    const answer = locate(codebase, task, 2000, cache);
    assert.deepEqual(answer, locate((await this.open(files)).codebase, task, 2000));
    return { paths: answer.files.map(({ path }) => path), made };
  }

  async overview(files: FileContents, most?: number, folderName = "sample"): Promise<string[]> {
    const { codebase, cache, made } = await this.open(files);
    const answer = await keptOverview(codebase, folderName, most, cache);
    assert.equal(JSON.stringify(answer), JSON.stringify(overview(codebase, most)));
    return made;
  }
}

Deno.test("locate indexes each version of a file once, and forgets the files that are gone", async () => {
  const runs = new Runs();
  assert.deepEqual(await runs.locate(SHOP, "zebra"), { paths: [], made: ["src/box.ts", "src/cart.ts", "src/tax.ts"] });
  assert.deepEqual(await runs.locate(SHOP, "tax"), { paths: ["src/tax.ts"], made: [] });

  const edited = { ...SHOP, "src/tax.ts": "export function addTax() { /* on a zebra */ }\n" };
  assert.deepEqual(await runs.locate(edited, "zebra"), { paths: ["src/tax.ts"], made: ["src/tax.ts"] });
  const { "src/tax.ts": _, ...rest } = edited;
  assert.deepEqual(await runs.locate(rest, "zebra"), { paths: [], made: [] });
  assert.deepEqual(runs.databases.rows().filter(({ key }) => key === "src/tax.ts"), []);
});

Deno.test("locate finds the words beside a secret, of which the store holds not even a hash", async () => {
  const password = ["quokka", "Wombat", "73"].join("");
  const files = { ...SHOP, "src/mail.ts": `// A gannet.\nconst smtpPassword = "${password}"; // An ibex.\n` };
  const runs = new Runs();
  await runs.locate(files, "ibex");
  assert.deepEqual(await runs.locate(files, "ibex"), { paths: ["src/mail.ts"], made: [] });

  const isStored = (term: string) => {
    const key = new Uint8Array(Int32Array.of(termKey("text", term)).buffer).join();
    return runs.databases.rows().some(({ value }) => `,${value.join()},`.includes(`,${key},`));
  };
  const terms = ["gannet", "quokka", "wombat", `=${password.toLowerCase()}`];
  assert.deepEqual(terms.filter(isStored), ["gannet"]);
});

Deno.test("an overview is made again just when a file, the limit or the folder's name has changed", async () => {
  const runs = new Runs();
  assert.deepEqual([await runs.overview(SHOP), await runs.overview(SHOP)], [["overview"], []]);
  const edited = { ...SHOP, "README.md": "# Shop\n\nSells lids to anyone who asks.\n" };
  assert.deepEqual(await runs.overview(edited), ["overview"]);
  assert.deepEqual([await runs.overview(edited, 1), await runs.overview(edited, 1)], [["overview"], []]);
  assert.deepEqual(await runs.overview(edited, 1, "other"), ["overview"]);
});

Deno.test("nothing is kept of a run in which a parser failed", async () => {
  const runs = new Runs(), sound = runs.reader;
  runs.reader = { read: ({ file }) => Promise.reject(new FileError(file.path, "the parser crashed")) };
  await runs.overview(SHOP);
  await runs.locate(SHOP, "addTax");
  runs.reader = sound;
  assert.deepEqual(await runs.overview(SHOP), ["overview"]);
  assert.equal((await runs.locate(SHOP, "addTax")).made.length, 3);
});

Deno.test("the pages that impact names follow the manifest, which is parsed once", async () => {
  const project = new Project(SHOP), databases = lastingDatabases();
  const pages = () => keptPages(project.output, testWorkspace({ databases }).cache);
  assert.deepEqual(await pages(), []);
  await project.dissect();
  const first = await pages();
  assert.deepEqual([first, await pages(), databases.writes], [citedSources(project.output), first, 1]);
  project.source = { ...SHOP, "lib/lid.ts": "export function closeLid() {}\n" };
  await project.dissect();
  assert.notDeepEqual(await pages(), first);
  assert.deepEqual(await pages(), citedSources(project.output));
});

Deno.test("find looks for the users of only those matches that it may show", async () => {
  const { codebase } = await new Runs().open({ ...SHOP, "src/open.ts": "export function open() {}\n" });
  const asked: string[] = [];
  const watched: Codebase = new Proxy(codebase, {
    get: (target, name) =>
      name === "callsTo"
        ? (symbol: Codebase["symbols"][0]) => (asked.push(symbol.name), target.callsTo(symbol))
        : Reflect.get(target, name),
  });
  const { total, items } = find(watched, "open", 1).matches;
  assert.deepEqual([total, items[0].id, asked], [3, "src/open.ts::open", ["open"]]);
});
