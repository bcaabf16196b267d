/** A saved link. */
export interface Bookmark {
  id: number;
  url: string;
  title: string;
}

export type Draft = Omit<Bookmark, "id">;

export class InvalidUrlError extends Error {}

/** Drops the fragment, so that one page is saved once. */
export function normalizeUrl(text: string): string {
  if (!URL.canParse(text)) throw new InvalidUrlError(`Not a link: ${text}`);
  const url = new URL(text);
  url.hash = "";
  return url.href;
}
