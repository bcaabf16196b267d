/** HTML as text and links. Nothing in it is run or loaded. */

import { type Handler, Parser } from "htmlparser2";

/** What a page says. */
export interface Page {
  title: string;
  /** The content of each `<meta>`, by its name or property in lower case. */
  meta: Map<string, string>;
  /** The running text: without scripts, styles, and the navigation around the content. */
  content: string;
  /** All of its text, to be screened: navigation, comments and what attributes say too. */
  everything: string;
  /** As they are written, those in the content first. */
  links: string[];
  /** What `<base>` says that they are relative to. */
  base?: string;
  /** Reading stopped at markup that is nested too deeply. */
  isCut: boolean;
}

const words = (list: string) => new Set(list.split(" "));
const CODE = words("script style");
const SURROUNDINGS = words("nav header footer aside title svg template noscript select button");
const INLINE = words("a abbr b bdi cite code del em font i ins kbd mark q s small span strong sub sup time u var wbr");
const SPOKEN_ATTRIBUTES = ["alt", "title", "aria-label", "content", "placeholder", "value"];
/** The parser's work for each tag grows with the number that are open. */
const DEEPEST = 512;

/** Reads a page, or a snippet of one. */
export function readHtml(html: string): Page {
  const reader = new PageReader();
  new Parser(reader).end(html);
  return reader.page();
}

class PageReader implements Partial<Handler> {
  private parser?: Parser;
  /** For each open element, whether it is or lies in something other than content. */
  private readonly open: { name: string; isAside: boolean }[] = [];
  private readonly meta = new Map<string, string>();
  private readonly links: { href: string; isAside: boolean }[] = [];
  private base?: string;
  private title = "";
  private content = "";
  private text = "";
  private unseen = "";
  private isCut = false;

  page(): Page {
    const { title, meta, content, base, isCut } = this;
    const links = this.links.toSorted((a, b) => Number(a.isAside) - Number(b.isAside)).map(({ href }) => href);
    return { title, meta, content, everything: `${this.text}\n\n${this.unseen}`, links, base, isCut };
  }

  onparserinit(parser: Parser): void {
    this.parser = parser;
  }

  onopentag(name: string, attributes: Record<string, string | undefined>): void {
    const isAside = this.open.at(-1)?.isAside || SURROUNDINGS.has(name) || "hidden" in attributes;
    if (this.open.push({ name, isAside }) > DEEPEST) {
      this.isCut = true;
      this.parser?.pause();
    }
    this.separate(name);
    for (const key of SPOKEN_ATTRIBUTES) if (attributes[key]) this.oncomment(attributes[key]);
    const { href, content, property = attributes.name } = attributes;
    if (name === "a" && href) this.links.push({ href, isAside });
    if (name === "base") this.base ??= href;
    if (name === "meta" && property && content) this.meta.set(property.toLowerCase(), content);
  }

  onclosetag(name: string): void {
    this.open.pop();
    this.separate(name);
  }

  ontext(text: string): void {
    const { name = "", isAside = false } = this.open.at(-1) ?? {};
    if (CODE.has(name)) return;
    // A line break in the source is a space on the screen.
    const flowed = text.replace(/\s+/g, " ");
    this.text += flowed;
    if (!isAside) this.content += flowed;
    if (name === "title" && this.open.at(-2)?.name !== "svg") this.title += flowed;
  }

  oncomment(text: string): void {
    this.unseen += `${text}\n\n`;
  }

  private separate(name: string): void {
    if (INLINE.has(name)) return;
    this.text += "\n";
    this.content += "\n";
  }
}
