/** The folder that a run leaves its evidence in. */

import { InputError } from "../../base/errors.ts";
import type { NamedFolder, OutputFolder } from "../../base/ports.ts";
import { readOptionalText } from "../../git/files.ts";
import type { InputFile } from "../../text/json_input.ts";

export interface ArtifactFolder extends OutputFolder {
  /** Makes the folder if need be, and closes it to all but its owner. */
  makePrivate(): void;
}

export const REPORT_FILE = "report.json";

const IGNORE_FILE = ".gitignore";
/** Marks the folder as plumb's, and keeps it out of git and out of later observations. */
const IGNORE_ALL = "# Evidence from plumb discover\n*\n";

/** Takes the folder for one run, or throws an `InputError` when that could cost anything that is in it. */
export function claimArtifacts(artifacts: ArtifactFolder): Disposable {
  const refuse = (cause: string) => new InputError(`${JSON.stringify(artifacts.label)} ${cause}; name a new folder`);
  const expectNoReport = () => {
    if (artifacts.stat(REPORT_FILE)) throw refuse("already holds a report, which is never overwritten");
  };
  expectNoReport();
  const isEmpty = artifacts.stat("") === undefined || artifacts.list("").length === 0;
  if (!isEmpty && readOptionalText(artifacts, IGNORE_FILE) !== IGNORE_ALL) {
    throw refuse("holds files that plumb discover did not write");
  }
  artifacts.makePrivate();
  artifacts.write(IGNORE_FILE, IGNORE_ALL);

  using held = new DisposableStack();
  if (!held.use(artifacts.lock(".lock"))) throw refuse("is in use by another run");
  // Another run may have ended since the first look.
  expectNoReport();
  return held.move();
}

/** Writes a value as indented JSON. */
export function writeJson(artifacts: OutputFolder, path: string, value: unknown): void {
  artifacts.write(path, `${JSON.stringify(value, null, 2)}\n`);
}

/** The report in the artifacts folder of another run. */
export function reportFileIn(folder: NamedFolder): InputFile {
  if (folder.stat(REPORT_FILE)?.kind !== "file") {
    throw new InputError(
      `${JSON.stringify(folder.label)} holds no ${REPORT_FILE}; name a folder that was observed into`,
    );
  }
  return { label: `${folder.label}/${REPORT_FILE}`, content: folder.read(REPORT_FILE) };
}
