/** Reads robots.txt, and `Crawl-delay`, for plumb's product token. */

import library from "robots-parser";

/** Its types declare a default export, where the module is the function itself. */
const robotsParser = library as unknown as typeof library.default;

const PRODUCT = "plumb";
/** RFC 9309 lets a crawler stop reading here. */
const LONGEST_TEXT = 500 * 1024;
const AGENT_LINE = /^\s*user-agent\s*:\s*([^\s/]*)/i;

/** What a site asks of plumb. */
export interface Robots {
  /** `path` includes the query. */
  allows(path: string): boolean;
  delaySeconds: number;
}

/** The rules for plumb: those of the groups that name it, or else those for `*`. */
export function parseRobots(text: string): Robots {
  // The library compares origins, and the crawler has already chosen the site's own file.
  const origin = "http://site.invalid";
  const robots = robotsParser(`${origin}/robots.txt`, withFewAgents(plainlyEscaped(text.slice(0, LONGEST_TEXT))));
  // As the library escapes its rules.
  const escaped = (path: string) => encodeURI(plainlyEscaped(path)).replaceAll("%25", "%");
  return {
    allows: (path) => robots.isAllowed(origin + escaped(path), PRODUCT) === true,
    delaySeconds: Math.max(0, robots.getCrawlDelay(PRODUCT) ?? 0),
  };
}

/** `%7E` and `~` are the same path, which the library does not know. */
function plainlyEscaped(text: string): string {
  return text.toWellFormed().replace(/%[\da-f]{2}/gi, (escape) => {
    const character = String.fromCharCode(parseInt(escape.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : escape;
  });
}

/** The library copies each rule for each agent of its group, so a stranger's file could fill the memory. */
function withFewAgents(text: string): string {
  const group = new Set<string>();
  return text.split(/[\r\n]/).map((line) => line.split("#", 1)[0]).flatMap((line) => {
    const named = AGENT_LINE.exec(line)?.[1].toLowerCase();
    if (named === undefined) {
      if (!/^\s*(?:allow|disallow|crawl-delay)\s*:/i.test(line)) return [];
      group.clear();
      return line;
    }
    const agent = named === PRODUCT || named === "*" ? named : "other";
    if (group.has(agent)) return [];
    group.add(agent);
    return `User-agent: ${agent}`;
  }).join("\n");
}
