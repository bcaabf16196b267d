/** A project's own table of options, where code beside it reads the whole environment or reads it by a computed name. */

import { citeLine } from "../../base/cite.ts";
import { folderOf } from "../../base/paths.ts";
import type { EnvMention } from "../../facts/environment/types.ts";
import { OPTION_SPACE } from "../../facts/option_keys.ts";
import type { NamedUse } from "../../languages/facts.ts";
import type { Unit } from "../../link/units.ts";
import { calling, type Detector, type Trait } from "../analysis.ts";
import { READS_ENVIRONMENT, readsByComputedName } from "./reads.ts";

const HAS_TABLE: Trait = { name: "has a table of options", test: (unit) => keysIn(unit).length > 0 };
const READS_ALL = calling(
  "for the whole environment",
  (name) => name === "Environ" || name === "GetEnvironmentVariables",
);

export const optionTables: Detector<EnvMention> = {
  traits: [HAS_TABLE, READS_ALL, READS_ENVIRONMENT],
  find: (tracer) =>
    tracer.unitsWith(HAS_TABLE).flatMap((unit) => {
      const isBeside = ({ path }: Unit) => folderOf(path) === folderOf(unit.path) && !tracer.isSample(path);
      const isFilled = tracer.unitsWith(READS_ALL).some(isBeside) ||
        tracer.unitsWith(READS_ENVIRONMENT).some((it) => isBeside(it) && readsByComputedName(it, tracer));
      return (isFilled ? keysIn(unit) : []).map(({ name, line }): EnvMention => (
        {
          name: tracer.origins.text(name, { unit }),
          source: "settings",
          need: "optional",
          cite: citeLine(unit.path, line),
        }
      ));
    }),
};

function keysIn({ body }: Unit): NamedUse[] {
  return body.namedUses?.filter(({ space, kind }) => space === OPTION_SPACE && kind === "write") ?? [];
}
