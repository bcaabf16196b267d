import { distinctBy } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import type { Detection } from "../detect/mod.ts";
import type { ContextFile, Domain, Finding } from "../types.ts";
import { checkDesign } from "./design.ts";
import { checkLocales } from "./locales.ts";
import { missingTechnologies } from "./missing_technologies.ts";
import { checkPack } from "./pack.ts";
import { checkPaths } from "./paths.ts";
import { checkPractices } from "./practices.ts";
import { checkScripts } from "./scripts.ts";
import { checkSymbols } from "./symbols.ts";
import { checkTechnologies } from "./technologies.ts";
import { checkErrorMessages, checkTone } from "./writing.ts";

type Check = (file: ContextFile, detection: Detection) => Finding[];

const technologies: Check = (file, { stack, codebase }) => {
  const found = checkTechnologies(file, stack(), codebase.snapshot);
  return [...found, ...missingTechnologies(file, stack(), found)];
};

const CHECKS: Record<ContextFile["kind"], Check[]> = {
  "tech": [technologies, (file, { practices }) => checkPractices(file, practices())],
  "integrations": [technologies],
  "tone-of-voice": [
    (file, { design }) => checkDesign(file, design()),
    (file, { writing }) => checkTone(file, writing()),
    (file, { writing }) => checkErrorMessages(file, writing()),
  ],
  "localization": [(file, { localisation }) => checkLocales(file, localisation())],
  "agent": [
    technologies,
    (file, { names }) => checkPaths(file, names()),
    (file, { names }) => checkSymbols(file, names()),
    (file, { codebase }) => checkScripts(file, codebase),
  ],
};

/** The findings of these domains, by file and then by place. A claim that the code refutes is reported once. */
export function findDiscrepancies(
  files: readonly ContextFile[],
  detection: Detection,
  domains: readonly Domain[],
): Finding[] {
  const againstCode = files.flatMap((file) => CHECKS[file.kind].flatMap((check) => check(file, detection)));
  const wanted = [...againstCode, ...checkPack(files, detection.stack())]
    .filter(({ domain }) => domains.includes(domain))
    .map((finding) => finding.file.isWritable ? finding : { ...finding, edit: undefined });
  const distinct = distinctBy(
    wanted,
    (finding) =>
      finding.offset === undefined ? finding : `${files.indexOf(finding.file)} ${finding.offset} ${finding.seedValue}`,
  );
  return sortedBy(
    distinct,
    ({ file }) => files.indexOf(file),
    ({ file, offset }) => offset ?? file.document.text.length,
  );
}
