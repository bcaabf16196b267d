/** Source text that is fit to show: secrets redacted, and instructions to an agent withheld. */

import type { Span } from "../base/cite.ts";
import { clip, linesOf } from "../base/text.ts";
import type { Graph } from "../codebase/types.ts";
import { maskSecrets } from "../guard/secrets.ts";
import { unmask, WITHHELD } from "../guard/shield.ts";

const LONGEST_LINE = 200;

/** The lines of `span`. The file is masked whole, since what marks a secret may stand on another line. */
export function sourceLines({ snapshot, facts }: Graph, path: string, { start, end }: Span): string[] {
  const text = snapshot.text(path);
  const known = facts.get(path);
  if (text === undefined || !known) return [];
  return linesOf(maskSecrets(text, path).text).slice(start - 1, end).map((line, i) => {
    const isWithheld = known.injections.some((finding) => finding.start <= start + i && start + i <= finding.end);
    return isWithheld ? WITHHELD : clip(unmask(line), LONGEST_LINE);
  });
}
