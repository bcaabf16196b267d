import { PrismaClient } from "@prisma/client";
import { type Bookmark, type Draft, normalizeUrl } from "@shared/bookmark";

/** Where bookmarks are kept. */
export interface BookmarkStore {
  list(): Promise<Bookmark[]>;
  add(draft: Draft): Promise<Bookmark>;
  remove(id: number): Promise<void>;
}

/** Keeps bookmarks in PostgreSQL. */
export class DatabaseStore implements BookmarkStore {
  private readonly db = new PrismaClient();

  list(): Promise<Bookmark[]> {
    return this.db.bookmark.findMany();
  }

  /** Saves a link, or updates the title of a duplicate. */
  add({ url, title }: Draft): Promise<Bookmark> {
    const where = { url: normalizeUrl(url) };
    return this.db.bookmark.upsert({ where, create: { ...where, title }, update: { title } });
  }

  async remove(id: number): Promise<void> {
    await this.db.bookmark.delete({ where: { id } });
  }
}
