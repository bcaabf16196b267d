/** Rewrites, in masked code, what the grammars cannot read: Qt's words, GNU's, and the newest C and C++. */

import { blank } from "./masking.ts";

type Rewrite = [gap: RegExp, rewrite: (found: string, ...groups: string[]) => string];

/** `text` in the room of `found`, whose line ends stay. */
export function overwrite(found: string, text: string): string {
  return text + blank(found).slice(text.length);
}

const writing = (text: string) => (found: string) => overwrite(found, text);

/** Parentheses with up to two levels inside. */
export const GROUP = String.raw`\((?:[^(){};]|\((?:[^(){};]|\([^(){};]{0,200}\)){0,400}\)){0,800}\)`;

const QT: Rewrite[] = [
  [/(?<=\b(?:public|protected|private) {1,20})(?:slots|Q_SLOTS)(?= {0,20}:)/g, blank],
  [/\b(?:signals|Q_SIGNALS)(?= {0,20}:[ \t\f]*\n)/g, (word) => overwrite(word, "public")],
  [/\bQ_(?:EMIT|OBJECT|GADGET)\b|(?<=[ \t;{)])emit(?= +(?:\w+(?:\(|->|\.|::)|\(\*))/g, blank],
  [new RegExp(String.raw`(?<=^[ \t]{0,80})Q(?:ML)?_[A-Z_]+ ?${GROUP}(?=[ \t\f]*$)(?!\s*[{;])`, "gm"), blank],
  // `connect(box, SIGNAL(opened(int)), …)` names `box->opened`. A slot without a receiver is one's own.
  [
    new RegExp(String.raw`(,\s*)?\b((?:SIGNAL|SLOT) ?\(\s*)(\w+)(\s*${GROUP}\s*\))(,\s*SLOT ?\()?`, "g"),
    memberOfReceiver,
  ],
  [
    /\b(?:foreach|Q_FOREACH)( ?\((?:[^,;()<]|<[^;()]{0,200}>){1,200}),/g,
    (found, head) => overwrite(found.slice(0, -head.length - 1), "for") + `${head}:`,
  ],
  [/\b(?:forever|Q_FOREVER)(?=\s*\{)/g, writing("for(;;)")],
];

function memberOfReceiver(_: string, comma = "", opening: string, name: string, rest: string, ownSlot = ""): string {
  const signal = blank(comma) + overwrite(opening, comma ? "->" : "") + name + blank(rest);
  return signal + ownSlot.replace(/SLOT/, blank);
}

/** Each starts with a fixed text and looks back from there, which is many times faster than looking back first. */
const STANDARDS: Rewrite[] = [
  [/\b(?:_Thread_local|constinit|_Noreturn)\b|\bfriend \w{1,80};/g, blank],
  [/export(?<=^[ \t]{0,80}export|\{ export)(?= (?!module|import)[\w{])/gm, blank],
  [/\b_Atomic ?\(([\w *]{1,80})\)/g, (found, type) => `${blank(found.slice(0, -type.length - 1))}${type} `],
  [/\b_BitInt ?\(\w{1,40}\)/g, writing("int")],
  [/\b(\d{1,40})[uU]?(?:wb|WB|[zZ])\b/g, (found, digits) => overwrite(found, digits)],
  // The ranges of `case 1 ... 3:` and `[0 ... 9] =`.
  [/ \.\.\. (?<=(?:\bcase |\[)[^:;\]]{1,90})[^:;\]]{1,80}(?=:|\] ?=)/g, blank],
  [/\bif (?:! ?)?consteval\b/g, writing("if (1)")],
  [/= ?delete\([·\s]{1,400}\)/g, writing("= delete")],
  [/::inline /g, writing("::")],
  [/\[\[(?<=\w \[\[)[^\]]{1,200}\]\](?=\s*[,}=])/g, blank],
  [/^(?:extern )?template (?:class|struct) [^;{}]{1,400};/gm, blank],
  // A default argument.
  [/= ?\{\}(?=\s*[,)])/g, writing("=0")],
  // A call through a pointer to a member.
  [/->\*(?<=[\w)]->\*)/g, writing(",")],
  // A computed `goto`, and the address of a label.
  [/\bgoto \*/g, writing("goto")],
  [/&&(?<=[=,{(] {0,4}&&)(?=\w)/g, blank],
];

/** Only C++'s grammar knows these. */
const PLAIN_C: Rewrite[] = [
  [
    new RegExp(String.raw`\b(?:typeof(?:_unqual)?|__typeof(?:__)?) ?${GROUP}`, "g"),
    (found) => overwrite(found, "any_t"),
  ],
  [/\b(enum(?: \w{1,80})? ?):[\w ]{1,80}(?=\s*\{)/g, (found, head) => overwrite(found, head)],
  [/\bauto(?= \w+ =)/g, writing("int")],
];

const HAS_QT = /\b(?:Q_[A-Z]|emit |slots ?:|signals ?:|SIGNAL ?\(|SLOT ?\(|foreach ?\(|forever\b)/;

export function withoutGaps(code: string, isPlainC: boolean): string {
  const rewrites = [...STANDARDS, ...isPlainC ? PLAIN_C : HAS_QT.test(code) ? QT : []];
  return rewrites.reduce((text, [gap, rewrite]) => text.replace(gap, rewrite), code);
}
