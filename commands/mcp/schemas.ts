/** The JSON Schemas in the list of tools. Every agent pays for each of their bytes. */

import type { Tool } from "@modelcontextprotocol/server";
import * as z from "zod";

type Schema = z.core.JSONSchema.BaseSchema;

/** What the command line's help needs, and a bound that says nothing. */
const UNLISTED = ["positional", "short", "value", "minLength"];
/** An agent hears of a bound when it breaks one. */
const CHECKS = ["minimum", "maximum", "maxLength", "additionalProperties"];
/** The arguments that many tools share, which the server's instructions describe once. */
const SHARED = ["target", "limit"];

/** As for input, which leaves an answer free to gain fields. */
export function fullSchema(schema: z.ZodObject): Tool["inputSchema"] {
  return convert(schema, (json) => {
    if (json.maximum === Number.MAX_SAFE_INTEGER) delete json.maximum;
    if (json.minimum === Number.MIN_SAFE_INTEGER) delete json.minimum;
  });
}

/** Only what an agent needs in order to choose the arguments. */
export function briefSchema(schema: z.ZodObject): Tool["inputSchema"] {
  const brief = convert(schema, (json) => {
    for (const key of CHECKS) delete json[key];
    if (json.default === false) delete json.default;
    json.description &&= json.description.replace(/ \(default: .*\)$/, "");
  });
  for (const name of SHARED) delete (brief.properties?.[name] as Schema | undefined)?.description;
  return brief;
}

function convert(schema: z.ZodObject, trim: (json: Schema) => void): Tool["inputSchema"] {
  const { $schema: _, ...json } = z.toJSONSchema(schema, {
    io: "input",
    override({ jsonSchema }) {
      for (const key of UNLISTED) delete jsonSchema[key];
      trim(jsonSchema);
    },
  });
  return json as Tool["inputSchema"];
}
