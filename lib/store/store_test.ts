import assert from "node:assert/strict";
import { Scratch } from "../../tests/support/scratch.ts";
import { openDatabases } from "../host/cache_folder.ts";
import { SqliteDatabase } from "../host/sqlite.ts";
import { type Rows, Store } from "./store.ts";

/** Stores on one file, as several processes would have. Their pauses take no time. */
class Shared extends Scratch {
  readonly warnings: string[] = [];
  readonly #stores: Store[] = [];

  open(): Store {
    const warn = (message: string) => this.warnings.push(message);
    this.#stores.push(new Store({ ...openDatabases(this.root, "1"), pause: () => Promise.resolve() }, warn));
    return this.#stores.at(-1)!;
  }

  override [Symbol.dispose](): void {
    for (const store of this.#stores) store.close();
    super[Symbol.dispose]();
  }
}

const set = (rows: Rows, value: number) => rows.put("table", "key", Uint8Array.of(value));
const valueIn = (rows: Rows) => rows.all("table").get("key")?.[0];
const writeValue = (store: Store, value: number) => store.write((rows) => Promise.resolve(set(rows, value)));

Deno.test("a store sees what another has written since it loaded a table", async () => {
  using shared = new Shared();
  const [one, other] = [shared.open(), shared.open()];
  assert.equal(one.read(valueIn), undefined);
  await writeValue(other, 1);
  assert.equal(one.read(valueIn), 1);
});

Deno.test("work that fails leaves nothing, on disk or in what was loaded", async () => {
  using shared = new Shared();
  const store = shared.open();
  await writeValue(store, 1);
  const failing = store.write((rows) => (valueIn(rows), set(rows, 2), Promise.reject(new Error("Broken"))));
  await assert.rejects(failing, /Broken/);
  assert.deepEqual([store.read(valueIn), shared.open().read(valueIn)], [1, 1]);
});

Deno.test("while one writes, another reads the state before, and its offer is dropped", async () => {
  using shared = new Shared();
  const [writer, other] = [shared.open(), shared.open()];
  await writeValue(writer, 1);
  await writer.write((rows) => {
    set(rows, 2);
    other.offer((rows) => set(rows, 3));
    return Promise.resolve(assert.equal(other.read(valueIn), 1));
  });
  assert.deepEqual([other.read(valueIn), shared.warnings], [2, []]);
});

Deno.test("a store gives up waiting for a writer that never ends, and works in memory", async () => {
  using shared = new Shared();
  const [stuck, other] = [shared.open(), shared.open()];
  await stuck.write(() => writeValue(other, 1));
  assert.deepEqual([other.read(valueIn), stuck.read(valueIn)], [1, undefined]);
  assert.deepEqual(shared.warnings, ["The cache is not used: another plumb is slow to write it"]);
});

Deno.test("a database keeps no change once its transaction has ended", () => {
  const database = new SqliteDatabase(":memory:");
  database.begin("write");
  database.rollback();
  assert.throws(() => database.put("table", "key", Uint8Array.of(1)), { kind: "unusable" });
  assert.deepEqual(database.all("table"), []);
  database.close();
});
