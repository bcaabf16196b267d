/** Which of a repository's authors stands behind a handle, a name or an e-mail address. */

import type { Codebase } from "../../../analyses/codebase.ts";
import { citeLine, formatRange } from "../../../base/cite.ts";
import { distinctBy } from "../../../base/collections.ts";
import type { History, LoggedCommit } from "../../../git/history.ts";
import type { Confidence, Evidence, Lead } from "../types.ts";
import { handleMatcher } from "./matchers.ts";
import { searchableLines, writtenTexts } from "./mentions.ts";

const NO_REPLY = /^(?:\d+[+-])?([^@]+)@users\.noreply\.git(?:hub|lab)\.com$/i;
/** How far before a handle its owner's name may start, as in `Ada Byron <ada@example.com> (@ada)`. */
const REACH = 120;
const BETWEEN = /(?:<[^<>\s]+>)?[\s([\]<,:-]*(?:https?:\/\/(?:www\.)?)?$/;

/** The handle in the private address that GitHub or GitLab gave the commit's author. */
export function handleOf({ author, writtenEmail }: LoggedCommit): string | undefined {
  return (NO_REPLY.exec(writtenEmail) ?? NO_REPLY.exec(author.email))?.[1];
}

/** Certain by a private address. Likely when the handle is a name or a mailbox, or is written just after a name. */
export function authorsBehind(handle: string, { commits }: History, codebase: Codebase): Lead[] {
  const is = (text?: string) => text?.toLowerCase() === handle.toLowerCase();
  const certain = commits.filter((commit) => is(handleOf(commit)));
  const likely = commits.filter(({ author, writtenEmail }) =>
    [author.name, author.email.split("@")[0], writtenEmail.split("@")[0]].some(is)
  );
  const { hint } = handleMatcher(handle);
  const fullNames = [...new Set(commits.map(({ author }) => author.name))].filter((name) => name.includes(" "));
  const introduced = writtenTexts(codebase).filter(({ content }) => hint.test(content)).flatMap((source) =>
    searchableLines(source).flatMap(({ line, text }) => {
      const at = text.search(hint);
      const before = at === -1 ? "" : text.slice(Math.max(0, at - REACH), at).replace(BETWEEN, "");
      return fullNames.filter((name) => before.endsWith(name))
        .map((name) => sameAs(name, "medium", { cite: formatRange(citeLine(source.path, line)) }));
    })
  );
  return distinctBy([
    ...certain.map(({ id, author }) => sameAs(author.name, "high", { commit: id })),
    ...introduced,
    ...likely.map(({ id, author }) => sameAs(author.name, "medium", { commit: id })),
  ], ({ entity }) => entity.name);
}

/** Those with this full name or e-mail address. A name of one word may as well be a term. */
export function authorsCalled(text: string, commits: LoggedCommit[]): Lead[] {
  if (!/[ @]/.test(text)) return [];
  const own = commits.filter(({ author, writtenEmail }) =>
    [author.name, author.email, writtenEmail].some((known) => known.toLowerCase() === text.toLowerCase())
  );
  return distinctBy(own, ({ author }) => author.name).map(({ id, author }) =>
    sameAs(author.name, "high", { commit: id })
  );
}

function sameAs(name: string, confidence: Confidence, evidence: Evidence): Lead {
  return { entity: { type: "person", name }, kind: "same-as", confidence, evidence: [evidence] };
}
