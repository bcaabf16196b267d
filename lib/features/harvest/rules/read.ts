/** Reads the rules that a doc states. A rule with a condition that plumb cannot test is no rule to it. */

import { oneLine } from "../../../base/text.ts";
import { CODE_SPAN, type Passage, replaceCodeWords } from "../passages.ts";
import { POLICY, type RuleType } from "../policy.ts";

/** Its names are as the doc writes them. */
export interface Rule {
  type: RuleType;
  line: number;
  /** The sentence that states it. */
  quote: string;
  banned: string[];
  /** What may use the banned things: the places that the rule allows, and whatever is to be used instead. */
  allowed: string[];
  /** Where it holds. Empty for everywhere. */
  scope: string[];
  /** It follows a label such as "Output format:", and so may be about its doc's subject alone. */
  isTopical: boolean;
  isAboutImports: boolean;
}

/** Code spans are taken out of a sentence before it is read, and their numbers left in these brackets. */
const NAME = /⟦(\d+)⟧/g;
const NAMES = String.raw`⟦\d+⟧(?:(?:,? (?:or|and|nor) |, | ?/ ?)⟦\d+⟧){0,8}`;
const NOUN = `(?:${POLICY.rules.nouns})`;
const BANNED = `(?:the |bare |raw |plain )?(?<banned>NAMES)(?: NOUN)?(?: directly)?` +
  `(?: (?:in|from|inside|under|within) (?<within>NAMES)|,? \\(?(?:outside(?: of)?|except (?:in|from)) (?<outside>NAMES))?`;
const SYMBOL_WITH_PATH = /`([\w$.]{1,200})(?:\(\))?` \(`([^`\s]{1,300}\.\w{1,10})`\)/g;
/** A task's box, an alert's tag, a table's edge, a sign. A cross marks a wrong example, unless a ban follows it. */
const ORNAMENT =
  /^(?:\[(?:[ x]|!\w+)\]|[|\s\ufe0f✓]|(?![❌❎✖🚫⛔👎])\p{Extended_Pictographic}|[❌❎✖✗🚫⛔👎](?=\W{0,4}(?:never|do|avoid)))+/iu;
const REMEDY = new RegExp(`\\b(?:use|call|prefer|through|via) (?:the )?(${NAMES})`, "gi");

const WORDINGS = POLICY.rules.wordings.map(({ type, pattern }) => ({
  type,
  pattern: new RegExp(pattern.replace("BANNED", BANNED).replaceAll("NAMES", NAMES).replaceAll("NOUN", NOUN), "i"),
}));

/** The rules of a doc. One that was superseded or turned down has none. */
export function rulesOf(passages: readonly Passage[]): Rule[] {
  const isVoid = POLICY.rules.notInForce.test(passages.map(({ text }) => text).join("\n"));
  return isVoid ? [] : passages.flatMap(rulesIn);
}

function rulesIn({ line, text }: Passage): Rule[] {
  const spans: { written: string; name: string }[] = [];
  const setAside = (written: string, name = written) => `⟦${spans.push({ written, name }) - 1}⟧`;
  const unlinked = oneLine(text).replace(/[⟦⟧]/g, "").replace(SYMBOL_WITH_PATH, "`$2::$1`")
    .replace(CODE_SPAN, (written, name) => setAside(written, name)).replace(/\[([^[\]]{1,300})\]\([^()\s]*\)/g, "$1");
  const prose = replaceCodeWords(unlinked, setAside).replace(/^#+ |[*"]|\b_{1,3}|_{1,3}\b/g, "").replaceAll("’", "'");
  const namesIn = (list = "") => [...list.matchAll(NAME)].map(([, i]) => spans[Number(i)].name);
  const remedies = [...prose.matchAll(REMEDY)].flatMap(([, list]) => namesIn(list));

  return prose.split(/(?<=[.!?]) /).map((sentence) => sentence.replace(ORNAMENT, "")).flatMap((sentence) =>
    WORDINGS.flatMap(({ type, pattern }) => {
      const match = pattern.exec(sentence);
      if (!match || !isUnconditional(sentence, match)) return [];
      const groups = match.groups!;
      // In "`x` in `a.py` is deprecated", the path says where `x` is defined.
      const isPassive = /\b(?:is|are|was|were|be|been)\b/.test(match[0].slice(match[0].indexOf(groups.banned)));
      const banned = namesIn(groups.banned);
      const allowed = [...namesIn(groups.allowed), ...namesIn(groups.outside), ...remedies];
      return [{
        type,
        line,
        quote: sentence.replace(NAME, (_, i) => spans[Number(i)].written),
        banned,
        allowed: [...new Set(allowed)].filter((name) => !banned.includes(name)),
        scope: [...namesIn(groups.scope), ...isPassive ? [] : namesIn(groups.within)],
        isTopical: !POLICY.rules.general.test(leadOf(sentence, match)),
        isAboutImports: /\b(?:import|depend)/i.test(match[0]),
      }];
    })
  );
}

/** What a sentence says before a wording, without the words that add nothing. */
function leadOf(sentence: string, { index }: RegExpExecArray): string {
  return sentence.slice(0, index).replace(POLICY.rules.filler, "");
}

function isUnconditional(sentence: string, match: RegExpExecArray): boolean {
  const { opening, closing, explanation, conditional } = POLICY.rules;
  const before = leadOf(sentence, match), after = sentence.slice(match.index + match[0].length);
  return opening.test(before) && closing.test(after) && !conditional.test(before + after.replace(explanation, ""));
}
