/**
 * Reads robots.txt as RFC 9309 has it, and `Crawl-delay`. The file comes from a stranger, so it takes no regular
 * expression to match a rule, and only the groups that apply are kept.
 */

const PRODUCT = "plumb";

/** What a site asks of plumb. */
export interface Robots {
  /** `path` includes the query. */
  allows(path: string): boolean;
  delaySeconds: number;
}

interface Group {
  agents: Set<string>;
  records: { field: string; value: string }[];
}

/** The rules for plumb: those of the groups that name it, or else those for `*`. */
export function parseRobots(text: string): Robots {
  const groups = groupsOf(text);
  const agent = groups.some(({ agents }) => agents.has(PRODUCT)) ? PRODUCT : "*";
  const records = groups.filter(({ agents }) => agents.has(agent)).flatMap(({ records }) => records);
  // The longest rule that matches decides, and `Allow` wins a tie.
  const rules = records.filter(({ field, value }) => field !== "crawl-delay" && value !== "")
    .map(({ field, value }) => ({ isAllowed: field === "allow", pattern: normalized(value) }))
    .sort((a, b) => b.pattern.length - a.pattern.length || Number(b.isAllowed) - Number(a.isAllowed));
  return {
    allows(path) {
      const plain = normalized(path).replaceAll("*", "%2A").replaceAll("$", "%24");
      return rules.find(({ pattern }) => matches(pattern, plain))?.isAllowed ?? true;
    },
    delaySeconds: Math.max(0, Number(records.find(({ field }) => field === "crawl-delay")?.value) || 0),
  };
}

function groupsOf(text: string): Group[] {
  const groups: Group[] = [];
  for (const line of text.split(/[\r\n]/)) {
    const [name, ...rest] = line.split("#", 1)[0].split(":");
    const field = name.trim().toLowerCase(), value = rest.join(":").trim();
    if (field === "user-agent") {
      if (groups.at(-1)?.records.length !== 0) groups.push({ agents: new Set(), records: [] });
      groups.at(-1)!.agents.add(value.toLowerCase().split(/[\s/]/, 1)[0]);
    } else if (field === "allow" || field === "disallow" || field === "crawl-delay") {
      groups.at(-1)?.records.push({ field, value });
    }
  }
  return groups;
}

/** One spelling for each path: unreserved characters plain, and escapes in upper case. */
function normalized(path: string): string {
  return path.toWellFormed().replace(/%[\da-f]{2}|[^!#-;=?-~]+/gi, (text) => {
    if (!text.startsWith("%")) return encodeURIComponent(text);
    const character = String.fromCharCode(parseInt(text.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : text.toUpperCase();
  });
}

function matches(pattern: string, path: string): boolean {
  const whole = pattern.endsWith("$") ? pattern.slice(0, -1) : `${pattern}*`;
  const [first, ...middle] = whole.replaceAll("$", "%24").split("*");
  const last = middle.pop();
  if (last === undefined) return path === first;
  if (!path.startsWith(first)) return false;
  let from = first.length;
  for (const part of middle) {
    const at = path.indexOf(part, from);
    if (at === -1) return false;
    from = at + part.length;
  }
  return path.slice(from).endsWith(last);
}
