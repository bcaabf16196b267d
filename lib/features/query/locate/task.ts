/** What a task or bug report asks about. */

import { stemmer } from "stemmer";
import { countBy } from "../../../base/collections.ts";
import { wordsOf } from "../matching.ts";
import { type Frame, frameIn, framesIn } from "./frames.ts";
import { partsOf, withoutLinks } from "./task_parts.ts";
import { termsOf, wholeTerm } from "./terms.ts";

/** One part of a task, as terms to search for. */
export interface Wording {
  /** How often it has each word and identifier, without the words that any task might have. */
  terms: Map<string, number>;
  /** Words, and neighbouring words run together, as a file's or folder's name might have them. */
  phrases: string[];
  /** What it writes as code: called, qualified, quoted or spelled as no word is. */
  names: string[];
}

export interface Task {
  title: Wording;
  prose: Wording;
  code: Wording;
  /** The words of a leading `area:` or `fix(area):`. */
  area: string[];
  /** What looks like the path of a file, outside a stack trace. */
  paths: string[];
  /** The innermost first. */
  frames: Frame[];
  /** What a program may have printed. */
  messages: string[];
  /** Long options, without their dashes. */
  flags: string[];
  /** Paths that may have been requested, each after its method if that is given. */
  urls: string[];
  isAboutTests: boolean;
}

/** Code rarely says "fix" or "should", so by rarity alone these words would count the most. */
const FILLER = new Set(
  `a about add after again all allow also always an and any are as at avoid be because been before better both bug bugfix
  but by can cannot change chore correct correctly could do does doesn don during each enhancement ensure even feat
  feature fix for from has have how i if implement improve in incorrect instead into introduce is isn issue it its just
  let make may more my need no not now of on only or our perf please prevent properly refactor remove should simplify so
  some still support than that the their them then there these they this to too unnecessary up us use was we what when
  where whether which while why will with without work would wrong you`.split(/\s+/).map(stemmer),
);
const AREA = /^(?:\[[^\]]{1,30}\]\s*)?(?:\w+\(([^()]{1,60})\)!?|([\w./, -]{1,40})):/;
const PATH = /[\w@$./\\-]{1,200}\.[a-z]{1,6}\b/g;
const NAME = /[A-Za-z_$][\w$]{1,80}/g;
const QUOTED = /"([^"]{8,300})"|`([^`]{8,300})`|(?<!\w)'([^']{8,300})'|“([^”]{8,300})”/g;
const FAILURE = /(?:error|exception|warning|panic|fatal)\]?:/i;
const FLAG = /(?<![\w-])--([a-z][a-z\d-]{1,60})/g;
const URL_PATH =
  /(?:\b(GET|POST|PUT|PATCH|DELETE) [`"']?|(?<=^|[\s`"'(]))(https?:\/\/[^\s/]{1,100})?(\/[a-z][\w/{}:<>%@.~-]{1,200})/gm;
const FILE_SYSTEM = /^\/(?:usr|home|tmp|var|etc|opt|dev|bin|lib|mnt|proc|root|path)\/|\.[a-z]{1,4}(?::\d+)*$/;
const OWN_HOST = /\/\/(?:[^.]+|[\d.:]+|.*\bexample\.\w+)$/;
/** Only a title that blames or asks for tests. Most tasks that have the word tell how the fault was found. */
const ABOUT_TESTS =
  /\bflak[ye]|^(?:tests?|specs?)[:(]|\b(?:add|write|fix|update|missing|which) (?:\w+ ){0,2}(?:tests?|specs?)\b/i;
/** These scripts put no space before or after a name. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]+/gu;
const LONGEST_TASK = 20_000;
const MOST_MESSAGES = 60;

export function readTask(written: string): Task {
  const text = written.slice(0, LONGEST_TASK).replace(UNSPACED, " $& ");
  const { title, prose, code } = partsOf(text);
  const [, scope, prefix] = AREA.exec(title) ?? [];
  const isNoFrame = (line: string) => !frameIn(line);
  const said = [title, ...prose], shown = code.filter(isNoFrame);
  const all = [...said, ...shown].join("\n");
  return {
    title: wordingOf(title, false),
    prose: wordingOf(prose.join("\n"), false),
    code: wordingOf(shown.join("\n"), true),
    area: distinct(termsOf(scope ?? prefix ?? "").filter((term) => !FILLER.has(term))),
    paths: distinct(all.match(PATH) ?? []).map((path) => path.replaceAll("\\", "/")),
    frames: framesIn(text.split("\n")),
    messages: distinct([
      title,
      ...[...prose, ...code].filter((line) => FAILURE.test(line)),
      ...said.flatMap((line) => Array.from(line.matchAll(QUOTED), ([quoted]) => quoted)),
      ...shown,
    ]).slice(0, MOST_MESSAGES),
    flags: distinct(Array.from(all.matchAll(FLAG), ([, flag]) => flag)),
    urls: urlsIn(all),
    isAboutTests: ABOUT_TESTS.test(title),
  };
}

function wordingOf(written: string, isCode: boolean): Wording {
  const text = withoutLinks(written), words = wordsOf(text);
  const isTelling = (word: string) => !FILLER.has(stemmer(word));
  const pairs = words.slice(1).map((word, i) => [words[i], word]);
  return {
    terms: countBy(termsOf(text).filter((term) => !FILLER.has(term)), (term) => term),
    phrases: distinct([...pairs, ...words.map((word) => [word])].filter((it) => it.every(isTelling)).map(wholeTerm)),
    names: distinct(
      [...text.matchAll(NAME)].filter(({ 0: name, index }) =>
        /[a-z][A-Z]|_/.test(name) || /[.`#@]/.test(text[index - 1] ?? "") ||
        /^(?:[(`]|\.\w)/.test(text.slice(index + name.length, index + name.length + 2)) ||
        (/^[A-Z]/.test(name) && (isCode || isTelling(name.toLowerCase())))
      ).map(([name]) => name),
    ),
  };
}

function urlsIn(text: string): string[] {
  return distinct([...text.matchAll(URL_PATH)].flatMap(([, method, origin, written]) => {
    const path = written.replace(/[.:]+$/, "");
    if (method) return `${method} ${path}`;
    return FILE_SYSTEM.test(path) || (origin && !OWN_HOST.test(origin)) ? [] : path;
  }));
}

function distinct(items: readonly string[]): string[] {
  return [...new Set(items)];
}
