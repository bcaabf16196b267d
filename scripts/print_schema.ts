/** Prints the JSON Schema of `plumb.json`. */

import { jsonSchema } from "../lib/files/config/schema.ts";

console.log(JSON.stringify(jsonSchema(), null, 2));
