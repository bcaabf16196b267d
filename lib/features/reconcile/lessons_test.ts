import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { Reconciled, SHOP } from "../../../tests/support/reconcile.ts";

const CODE = { ...SHOP, "tsconfig.json": `{ "compilerOptions": { "strict": true } }` };
const codebase = codebaseOf(CODE);
const STRICT = `/learn-add detect-dev "Types: TypeScript compiles in strict mode, see tsconfig.json#L1-L1"`;
const STRIPE = `/learn-add detect-product "Payments: Stripe, see package.json#L1-L1"`;

async function lessonsWith(files: Record<string, string>, options = {}): Promise<string[]> {
  return (await new Reconciled({ ...CODE, ...files }, codebase).run(options)).lessons;
}

Deno.test("what the context folder has no file or section for becomes a lesson, after the mistakes", async () => {
  assert.deepEqual(await lessonsWith({ "context/tech.md": "- **Database**: MySQL 8\n" }), [
    `/learn-add detect-dev "tech.md says MySQL 8; found instead: PostgreSQL 17"`,
    STRICT,
    STRIPE,
  ]);
  assert.deepEqual(await lessonsWith({ "context/tech.md": "- React\n" }, { domains: ["product"] }), [STRIPE]);
});

Deno.test("what a context file mentions, or has a place for, is no lesson", async () => {
  assert.deepEqual(await lessonsWith({ "context/tech.md": "We use Stripe, and TypeScript in strict mode.\n" }), []);
  assert.deepEqual(await lessonsWith({ "context/tech.md": "## Constraints\n", "context/integrations.md": "" }), []);
});

Deno.test("agent files alone are not expected to hold all that is detected", async () => {
  const shop = new Reconciled({ ...CODE, "AGENTS.md": "Be brief.\n" });
  const { files, lessons } = await shop.run();
  assert.deepEqual([files, lessons], [["AGENTS.md"], []]);
});
