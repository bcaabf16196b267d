/** Follows a doc's pointers into the code. Many are dead on purpose, so those are dropped without a word. */

import { distinctBy } from "../base/collections.ts";
import { folderOf, joinPath, nameOf } from "../base/paths.ts";
import type { Codebase } from "../codebase/types.ts";
import { proseCites } from "../kb/verify/cite_tokens.ts";
import { isCallableKind, isTypeKind } from "../languages/facts.ts";
import type { Target } from "../query/targets.ts";
import { bareName, targetNamed } from "./names.ts";
import { CODE_SPAN, type Passage } from "./passages.ts";
import { POLICY } from "./policy.ts";
import { resolvePointer, ships, type Site, siteOf } from "./site.ts";

/** A site, and the passage that points to it. */
export interface Pointer {
  doc: string;
  line: number;
  site: Site;
}

/** A doc, read and followed into the code. */
export interface Lens {
  path: string;
  passages: Passage[];
  pointers: Pointer[];
}

const SYMBOL_THEN_PATH = /`([^`\s/]{1,200})`\s(\(|(?:in|from|at)\s)`([^`\s]{1,300}\.\w{1,10})`/g;
const LINK = /(?:\]\(|^\[[^\]]{1,200}\]:\s)(?:<([^>]{1,400})>|((?:[^\s()]|\([^\s()]{0,80}\)){1,400}))/gm;
const HOSTED_FILE = /^https:\/\/[^/]+\/[^/]+\/([^/]+)\/(?:-\/)?(?:blob|tree)\/[^/]+\/([^#?]+)/;
const PLAIN_PATH = /^[\w./@-]+\.[a-z]{1,6}(?:::[\w.]+|(?::|#L)\d+(?:-L?\d+)?)?$/i;
const PLAIN_WORD = /^[a-z]+$/;

/** The live pointers of a doc, each site once. */
export function pointersOf(codebase: Codebase, doc: string, passages: readonly Passage[]): Pointer[] {
  const all = passages.flatMap((passage) =>
    sitesIn(codebase, doc, passage).map((site) => ({ doc, line: passage.line, site }))
  );
  return distinctBy(all.filter(({ site }) => isNarrow(codebase, site)), ({ site }) => site.pointer);
}

/** Which of `others` a doc refers to, by a link or by name. */
export function docsReferredTo(doc: string, passages: readonly Passage[], others: readonly string[]): string[] {
  const written = passages.flatMap(({ text }) => [...linksIn(text), ...spansIn(text)]).map((it) => it.split("#")[0]);
  const paths = new Set(written.flatMap((name) => [joinPath(name), joinPath(folderOf(doc), name)]));
  return others.filter((other) => other !== doc && paths.has(joinPath(other)));
}

/** `src/` points at nothing in particular. */
function isNarrow(codebase: Codebase, { extent, cites }: Site): boolean {
  return extent !== "folder" || cites.filter(({ path }) => ships(codebase, path)).length <= POLICY.limits.folderFiles;
}

function sitesIn(codebase: Codebase, doc: string, passage: Passage): Site[] {
  const sites: (Site | undefined)[] = [];
  const follow = (name: string) => {
    const target = targetNamed(codebase, name.startsWith("../") ? joinPath(folderOf(doc), name) : name);
    return target && !isCoincidence(name, target) ? siteOf(target) : undefined;
  };
  const { tokens, rest } = proseCites(passage);
  for (const { cite } of tokens) {
    if (cite) sites.push(follow(cite.symbol ? `${cite.path}::${cite.symbol}` : `${cite.path}#L${cite.start}`));
  }
  const unpaired = rest.replace(SYMBOL_THEN_PATH, (whole, symbol: string, joint: string, path: string) => {
    const site = follow(`${path}::${bareName(symbol)}`);
    sites.push(site);
    // "`x` in `path`" is often no definition, but the file is still meant.
    return site || joint === "(" ? "" : whole.slice(symbol.length + 2);
  });
  const words = unpaired.replace(LINK, " ").replace(CODE_SPAN, " ").split(/[\s,;()[\]|*"']+/)
    .map((word) => word.replace(/[.:!?]$/, "")).filter((word) => word.length < 300 && PLAIN_PATH.test(word));
  sites.push(...[...spansIn(unpaired), ...words].map(follow));
  sites.push(...linksIn(unpaired).map((link) => linkedSite(codebase, doc, link)));
  return sites.filter((site) => site !== undefined);
}

/** `status` is more likely a word of the command line than the one field or folder of that name. */
function isCoincidence(name: string, { files, symbols: [symbol] }: Target): boolean {
  if (!PLAIN_WORD.test(name)) return false;
  return files.length > 0 || !(isCallableKind(symbol.kind) || isTypeKind(symbol.kind));
}

function spansIn(text: string): string[] {
  return [...text.matchAll(CODE_SPAN)].map(([, span]) => span.trim())
    .filter((span) => !/\s/.test(bareName(span)) || /\/.*\.\w+(?:::|$)/.test(span));
}

function linksIn(text: string): string[] {
  return [...text.matchAll(LINK)].map(([, angled, plain]) => {
    try {
      return decodeURIComponent(angled ?? plain);
    } catch {
      return angled ?? plain;
    }
  });
}

function linkedSite(codebase: Codebase, doc: string, link: string): Site | undefined {
  // The lines of a hosted link belong to another revision, so only its file counts.
  const [, project, hosted] = HOSTED_FILE.exec(link) ?? [];
  if (hosted) return project === nameOf(codebase.name) ? resolvePointer(codebase, hosted) : undefined;
  const path = link.replace(/#(?!L\d)[^/]*$/, "");
  if (path === "" || /^\w+:\/\//.test(path)) return undefined;
  return resolvePointer(codebase, joinPath(path.startsWith("/") ? "" : folderOf(doc), path)) ??
    resolvePointer(codebase, path);
}
