/** Reads git's configuration files, whose syntax is described in git-config(1). */

import type { GitPlace } from "../base/ports.ts";
import { readOptionalText } from "./files.ts";

export interface Setting {
  /** Such as `branch.Topic.merge`: in lower case, but for the subsection. */
  name: string;
  /** A name that stands alone is `true`. */
  value: string;
}

/** The settings of a repository that bear on reading it. */
export interface GitConfig {
  ignoreCase: boolean;
  /** The length of an object id: 20 for SHA-1, 32 for SHA-256. */
  hashBytes: number;
  remoteUrls: string[];
  /** Every value that a setting was given. The last one counts, unless the setting is a list. */
  values(name: string): string[];
}

const SECTION = /\[([\w.-]*)(?:[ \t]+"((?:[^"\\\n]|\\.)*)")?\]/y;
const NAME = /([a-z][a-z\d-]*)[ \t]*(=)?/iy;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", b: "\b", "\n": "" };

/** The repository's own settings. Includes are not followed: they may lead anywhere on the disk. */
export function readGitConfig({ own, common }: GitPlace): GitConfig {
  const shared = readOptionalText(common, "config");
  const config = parseGitConfig(shared);
  if (!isTrue(config.values("extensions.worktreeconfig").at(-1))) return config;
  return parseGitConfig(`${shared}\n${readOptionalText(own, "config.worktree")}`);
}

/** Reads the text of `.git/config`. */
export function parseGitConfig(text: string): GitConfig {
  const settings = parseSettings(text);
  const values = (wanted: string) => settings.filter(({ name }) => name === wanted).map(({ value }) => value);
  return {
    ignoreCase: isTrue(values("core.ignorecase").at(-1)),
    hashBytes: values("extensions.objectformat").at(-1) === "sha256" ? 32 : 20,
    remoteUrls: settings.filter(({ name }) => /^remote\..+\.url$/.test(name)).map(({ value }) => value),
    values,
  };
}

export function isTrue(value = ""): boolean {
  return /^(?:true|yes|on|-?0*[1-9]\d*)$/i.test(value);
}

/** The settings of one file in order. A line that git would refuse is passed over. */
export function parseSettings(text: string): Setting[] {
  const settings: Setting[] = [];
  let section = "", at = 0;
  const take = (pattern: RegExp) => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match;
  };
  while (at < text.length) {
    if (take(/\s+/y)) continue;
    const header = take(SECTION), key = header ? null : take(NAME);
    if (header) {
      section = header[1].toLowerCase() + (header[2] === undefined ? "" : `.${header[2].replace(/\\(.)/g, "$1")}`);
    } else if (key) {
      const { value, end } = key[2] ? valueAt(text, at) : { value: "true", end: at };
      settings.push({ name: `${section}.${key[1].toLowerCase()}`, value });
      at = end;
    } else take(/[^\n]+/y);
  }
  return settings;
}

/** A value runs to a comment or the end of the line. Space around it counts only in quotes. */
function valueAt(text: string, start: number): { value: string; end: number } {
  let value = "", space = "", isQuoted = false, at = start;
  for (; at < text.length && text[at] !== "\n"; at++) {
    const character = text[at];
    if (!isQuoted && "#;".includes(character)) break;
    if (!isQuoted && " \t\r".includes(character)) {
      if (value !== "") space += character;
      continue;
    }
    value += space;
    space = "";
    if (character === '"') isQuoted = !isQuoted;
    else value += character === "\\" ? ESCAPES[text.charAt(++at)] ?? text.charAt(at) : character;
  }
  return { value, end: at };
}
