import type { Cited } from "../base/cite.ts";
import type { SnapshotFile } from "../files/types.ts";
import type { InjectionFinding, SecretFinding } from "../guard/types.ts";
import type { CodeFacts } from "../languages/facts.ts";
import type { Inspection } from "../languages/inspection/types.ts";
import type { CatalogFacts } from "../manifests/types.ts";
import type { EnvMention } from "./environment/types.ts";
import type { SchemaModel } from "./models.ts";
import type { PackedFacts } from "./packing/format.ts";
import type { TextFacts } from "./text/types.ts";

/** What a README says of its subject. */
export interface ReadmeFacts {
  title?: Cited<string>;
  /** The first paragraph that describes it, as plain text. */
  summary?: Cited<string>;
}

/** All that one file says. It is plain data, redacted and never changed, and depends on nothing but its job. */
export interface FileFacts {
  code?: CodeFacts;
  catalog?: CatalogFacts;
  readme?: ReadmeFacts;
  /** The variables that a `.env`, compose or CI file names. */
  environment?: EnvMention[];
  /** The models of a schema file. */
  models?: SchemaModel[];
  text?: TextFacts;
  /** The words that the linker does not account for. See `words/format.ts`. */
  words?: Uint8Array;
  /** In place of `code`, when the job asks for it. */
  inspection?: Inspection;
  secrets: SecretFinding[];
  injections: InjectionFinding[];
  /** The file was too large to parse whole, so only its first and last lines were. */
  truncated?: true;
  /** Why the facts are partial. */
  problems: { line?: number; reason: string }[];
}

/** What is at hand of every file. Its code is only sketched, and what it adds to the catalog is kept apart. */
export interface FileSummary extends Omit<FileFacts, "code" | "catalog" | "words"> {
  code?: Pick<CodeFacts, "doc" | "isVariant" | "imports">;
}

export interface FactJob {
  file: SnapshotFile;
  text: string;
  /** The size in bytes beyond which only a window of the file is parsed. */
  largeFile: number;
  /** Inspect the syntax tree for faults, and take no facts from it. */
  inspects?: true;
}

/** Turns files into facts, several at a time. What is wrong with a file is among its facts' problems. */
export interface FactReader {
  read(job: FactJob): Promise<PackedFacts>;
  /** Hears that work is coming, and gets ready meanwhile. */
  wake?(): void;
  /** Gives up the memory that reading holds. It can read again afterwards. */
  rest?(): void;
}
