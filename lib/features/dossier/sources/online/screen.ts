/** What stands between text from the web and a dossier. */

import { sortedSet } from "../../../../base/order.ts";
import { clip, oneLine } from "../../../../base/text.ts";
import { findInjections } from "../../../../guard/injection.ts";
import { redact } from "../../../../guard/shield.ts";
import type { Attributes, Finding } from "../../types.ts";

const LONGEST_TEXT = 300;

/** The findings that reject what was fetched from `url`, or none when its texts give no orders to an agent. */
export function screen(url: string, texts: (string | null | undefined)[]): Finding[] {
  // Text is kept on one line, where words from separate paragraphs can join up.
  const readings = texts.flatMap((text) => text ? [text, oneLine(text)] : []);
  const rules = sortedSet(readings.flatMap(findInjections).map(({ rule }) => rule));
  if (rules.length === 0) return [];
  return [
    { kind: "injection-attempt", detail: `It gives orders to an AI agent (${rules.join(", ")})`, evidence: { url } },
    rejected(url, "Dropped after screening; nothing in it was kept or followed"),
  ];
}

/** Screened text as it is kept: redacted before it is cut, so that no part of a secret is left. */
export function excerpt(text: string): string {
  return clip(oneLine(redact(text)), LONGEST_TEXT);
}

/** The attributes that have a value, with each text as an excerpt. */
export function attributesOf(values: Record<string, string | number | boolean | null | undefined>): Attributes {
  const attributes: Attributes = {};
  for (const [name, value] of Object.entries(values)) {
    const kept = typeof value === "string" ? excerpt(value) : value ?? "";
    if (kept !== "") attributes[name] = kept;
  }
  return attributes;
}

/** A guard refused `url`, or what it holds. */
export function rejected(url: string, detail: string): Finding {
  return { kind: "rejected", detail, evidence: { url } };
}

/** Something at `url` was left unread. */
export function skipped(url: string, detail: string): Finding {
  return { kind: "skipped", detail, evidence: { url } };
}
