/** `.mailmap`, which gives one name and address to the several under which a person has committed. */

import { linesOf } from "../base/text.ts";

export interface Identity {
  name: string;
  email: string;
}

/** Reads a `.mailmap`, and returns the mapping that it describes. Like git, it matches without regard to case. */
export function parseMailmap(text: string): (written: Identity) => Identity {
  const keyOf = (email: string, name = "") => `${email}\n${name}`.toLowerCase();
  const replacements = new Map<string, Partial<Identity>>();
  for (const line of linesOf(text).filter((line) => !line.startsWith("#"))) {
    const [proper, written] = identitiesIn(line);
    if (!proper?.email) continue;
    const key = written ? keyOf(written.email, written.name) : keyOf(proper.email);
    const earlier = written?.name ? undefined : replacements.get(key);
    replacements.set(key, { name: proper.name || earlier?.name, email: written ? proper.email : earlier?.email });
  }
  return ({ name, email }) => {
    const replacement = replacements.get(keyOf(email, name)) ?? replacements.get(keyOf(email));
    return { name: replacement?.name ?? name, email: replacement?.email ?? email };
  };
}

function identitiesIn(line: string): Identity[] {
  return line.split(">").slice(0, -1).filter((part) => part.includes("<")).map((part) => {
    const open = part.indexOf("<");
    return { name: part.slice(0, open).trim(), email: part.slice(open + 1) };
  });
}
