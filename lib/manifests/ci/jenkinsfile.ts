import { joinPath } from "../../base/paths.ts";
import { readStatements, type Statement, stringsIn, withoutComments } from "../readers/statements.ts";
import type { CatalogFacts, CiStep } from "../types.ts";
import { stepsOfScript } from "./steps.ts";

const SYSTEM = "Jenkins";

/** Reads the shell steps of a `Jenkinsfile`, declarative or scripted. Each stage is a job. */
export function catalog(path: string, text: string): CatalogFacts {
  const statements = readStatements(path, withoutComments(text));
  const shells = statements.filter(({ text }) => /^(?:sh|bat|pwsh|powershell)[\s(]/.test(text));
  const stages = Map.groupBy(shells, ({ within }) => within.findLast(({ text }) => /^stage\b/.test(text)));
  return {
    jobs: [...stages].map(([stage, steps]) => ({
      system: SYSTEM,
      name: stringsIn(stage?.text ?? "")[0] ?? "pipeline",
      triggers: [],
      steps: steps.flatMap(runBy),
      cite: (stage ?? steps[0]).cite,
    })),
    resources: statements.filter(({ text }) => /^(?:image\s|docker\s|docker\.image\()/.test(text))
      .flatMap(({ text, cite }) =>
        stringsIn(text).slice(0, 1).map((image) => ({ system: SYSTEM, kind: "CI image", image, cite }))
      ),
  };
}

function runBy({ text, within, cite }: Statement): CiStep[] {
  const [script = ""] = stringsIn(text.slice(Math.max(0, text.search(/\bscript\s*:/))));
  const folders = within.flatMap((head) => /^dir\s*\(/.test(head.text) ? stringsIn(head.text) : []);
  return stepsOfScript(script, cite, joinPath(...folders));
}
