/** Prisma's client, which is generated and seldom committed. Its calls are known by their shape: `x.boat.findMany(…)`. */

import { memoize } from "../../../base/collections.ts";
import { type ExprOf, lastName } from "../../../languages/expr.ts";
import type { Call } from "../../../languages/facts.ts";
import { PRISMA_FAMILY } from "../../../languages/schema.ts";
import type { Evaluator } from "../../../link/evaluator.ts";
import type { LibraryTypes } from "../../../link/inference/library_types.ts";
import { ANY } from "../../../link/reads.ts";
import { declaredParameters, type LinkedSymbol } from "../../../link/units.ts";
import { instanceOf, type Site, type Value } from "../../../link/values.ts";
import type { Convention, Wiring } from "../wiring.ts";
import { useNestedKeys } from "./nested_keys.ts";
import { type QueryMethod, queryMethods } from "./orm.ts";
import { type Passage, passageOf } from "./queries.ts";

const OPERATIONS = queryMethods(
  ["findUnique findUniqueOrThrow findFirst findFirstOrThrow", { gives: "row", table: "read" }],
  ["findMany", { gives: "rows", table: "read" }],
  ["count aggregate groupBy", { table: "read" }],
  ["create update upsert delete", { gives: "row", table: "write" }],
  ["createManyAndReturn updateManyAndReturn", { gives: "rows", table: "write" }],
  ["createMany updateMany deleteMany", { table: "write" }],
);
/** `Prisma.BoatUpdateInput` and `Prisma.BoatFindManyArgs`. */
const INPUT_TYPE = /^(\w+?)(?:Unchecked)?(Create|Update|Upsert|Delete|Where|Find|Select|Include)\w*?(Input|Args)?$/;

export class PrismaTypes implements LibraryTypes {
  constructor(private readonly evaluator: Evaluator) {}

  readonly modelNamed = memoize((name: string): LinkedSymbol | undefined => {
    const { index } = this.evaluator;
    index.reads.add(ANY.definition, name);
    index.reads.add(ANY.rules, PRISMA_FAMILY.name);
    const models = index.unrecorded(() => index.unitsOf(PRISMA_FAMILY).flatMap((unit) => unit.defined(name) ?? []));
    return models.length === 1 ? models[0] : undefined;
  });

  /** The client exports a type for each model. */
  name({ name }: ExprOf<"name">, { unit }: Site): Value | undefined {
    const binding = name[0] <= "Z" ? unit.bindings.get(name) : undefined;
    const isOfClient = binding && unit.resolutions[binding.index].is !== "namespace" &&
      unit.facts.imports[binding.index].specifier.includes("prisma");
    const model = isOfClient && this.modelNamed(binding.imported);
    return model ? { is: "symbols", group: [model] } : undefined;
  }

  result(call: Call, site: Site): Value | undefined {
    const query = this.queryOf(call, site), element = query && instanceOf(query.model);
    return query?.method.gives && (query.method.gives === "row" ? element : { is: "collection", element: element! });
  }

  queryOf({ callee, within }: Call, { unit }: Site): { model: LinkedSymbol; method: QueryMethod } | undefined {
    if (callee.is !== "member" || callee.of.is !== "member") return undefined;
    const method = OPERATIONS.get(callee.name), { name } = callee.of;
    const model = method && (this.modelNamed(name[0].toUpperCase() + name.slice(1)) ?? this.modelNamed(name));
    if (!model) return undefined;
    // A service of the codebase may have methods of the same names.
    const own = this.evaluator.denote(callee.of, { unit, within });
    const isOwn = own.is === "record" || (own.is === "symbols" && !this.#isGenerated(own.group[0]));
    return isOwn ? undefined : { model, method };
  }

  #isGenerated({ path }: LinkedSymbol): boolean {
    return this.evaluator.index.source.snapshot.files.get(path)!.role === "generated";
  }
}

export const prisma: Convention = {
  families: ["javascript"],
  wire(file) {
    const { unit } = file, types = new PrismaTypes(file.evaluator);
    for (const call of unit.body.calls) {
      const site = { unit, within: call.within }, query = types.queryOf(call, site);
      const passage = passageOf(call, file);
      if (query) {
        file.use(query.method.table!, { ...site, line: passage.start }, query.model);
        if (call.args[0]) useNestedKeys("read", query.model, call.args[0], passage, file);
      } else if (call.callee.is === "name" && call.args.some(({ is }) => is === "record")) {
        wireInputs(call, passage, types, file);
      }
    }
  },
};

/** An object that is passed to a function which declares one of the client's types for it. */
function wireInputs(call: Call, passage: Passage, types: PrismaTypes, file: Wiring): void {
  const callee = file.symbolNamed(call.callee, passage);
  for (const [position, { type }] of (callee ? declaredParameters(callee) : []).entries()) {
    if (type?.is !== "member" || lastName(type.of) !== "Prisma" || !call.args[position]) continue;
    const [, name, purpose, sort] = INPUT_TYPE.exec(type.name) ?? [], model = name && types.modelNamed(name);
    const isWritten = sort === "Input" && purpose !== "Where";
    if (model) useNestedKeys(isWritten ? "write" : "read", model, call.args[position], passage, file);
  }
}
