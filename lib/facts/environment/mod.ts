/** The table of files that name environment variables without being code. */

import { MalformedError } from "../../text/data/tree.ts";
import { withoutSecret } from "./secrecy.ts";
import type { EnvMention } from "./types.ts";

type Reader = (path: string, text: string) => EnvMention[];

const FORMATS: [pattern: RegExp, load: () => Promise<{ read: Reader }>][] = [
  [
    /(?:^|\/)(?:\.env(?:[._-][\w.-]+)?|[^/]+\.env|(?:[^/]+\.)?env[._-](?:example|sample|template|dist))$/i,
    () => import("./dotenv.ts"),
  ],
  [/(?:^|\/)(?:docker-)?compose(?:[.-][\w.-]+)?\.ya?ml$/i, () => import("./compose.ts")],
  [/(?:^|\/)(?:\.github\/workflows\/[^/]+|\.gitlab-ci|\.circleci\/config)\.ya?ml$/, () => import("./ci.ts")],
];

/** The variables that a file names, or undefined when it is of no such format. */
export async function readEnvironment(path: string, text: string): Promise<EnvMention[] | undefined> {
  const format = FORMATS.find(([pattern]) => pattern.test(path));
  if (!format) return undefined;
  const { read } = await format[1]();
  try {
    return read(path, text).map(withoutSecret);
  } catch (error) {
    // The catalog reads the same YAML files, and reports those that are malformed.
    if (error instanceof MalformedError) return undefined;
    throw error;
  }
}
