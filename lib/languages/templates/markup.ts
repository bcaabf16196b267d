/** Finds the tags of HTML, and their attributes. */

export interface Attribute {
  name: string;
  value: string;
  /** Where its value starts. */
  offset: number;
}

export interface Tag {
  name: string;
  start: number;
  end: number;
  isClosing: boolean;
  /** It has no content, and no closing tag. */
  isEmpty: boolean;
  /** All that follows its name. */
  inside: string;
  attributes: Attribute[];
}

/** The bounds keep a file of unclosed quotes from taking quadratic time. */
const TAG =
  /<!--[^]*?(?:-->|$)|<(\/?)([A-Za-z][\w:.-]*)((?=[^\w:.-])(?:[^<>"']|"[^"]{0,4000}"|'[^']{0,4000}'){0,4000})>/dg;
const ATTRIBUTE = /(?<![\w:@.-])([\w:@.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/dg;
const VOID = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;

export function* tagsIn(markup: string): Generator<Tag> {
  for (const { 0: whole, 1: slash, 2: name, 3: inside, index: start, indices } of markup.matchAll(TAG)) {
    if (name === undefined) continue;
    const attributes = inside.matchAll(ATTRIBUTE).map((match): Attribute => {
      const group = match[2] === undefined ? 3 : 2;
      return { name: match[1], value: match[group], offset: indices![3]![0] + match.indices![group]![0] };
    }).toArray();
    const isEmpty = inside.endsWith("/") || VOID.test(name);
    yield { name, start, end: start + whole.length, isClosing: slash !== "", isEmpty, inside, attributes };
  }
}

export function attributeOf({ attributes }: Tag, name: string): Attribute | undefined {
  return attributes.find((it) => it.name.toLowerCase() === name);
}
