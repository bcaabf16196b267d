/** The conflicts that a merge leaves in a file. */

const OPENING = /^<{7}(?: |$)/;
const BASE = /^\|{7}(?: |$)/;
const MIDDLE = /^={7}$/;
const CLOSING = /^>{7}(?: |$)/;

/** The text as each side of a merge had it, or just the text where it has no whole conflict. */
export function sidesOf(text: string): string[] {
  if (!text.includes("<<<<<<<")) return [text];
  const ours: string[] = [], theirs: string[] = [];
  let part: "both" | "ours" | "base" | "theirs" = "both";
  for (const line of text.split("\n")) {
    if (part === "both" && OPENING.test(line)) part = "ours";
    else if (part === "ours" && BASE.test(line)) part = "base";
    else if ((part === "ours" || part === "base") && MIDDLE.test(line)) part = "theirs";
    else if (part === "theirs" && CLOSING.test(line)) part = "both";
    else {
      if (part === "both" || part === "ours") ours.push(line);
      if (part === "both" || part === "theirs") theirs.push(line);
    }
  }
  const sides = [ours.join("\n"), theirs.join("\n")];
  return part === "both" && sides[0] !== text ? sides : [text];
}
