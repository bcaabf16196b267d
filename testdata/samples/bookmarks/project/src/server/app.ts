import express, { Router } from "express";
import { InvalidUrlError } from "@shared/bookmark";
import { requireAdmin } from "./auth";
import type { BookmarkStore } from "./store";

function bookmarkRoutes(store: BookmarkStore): Router {
  const router = Router();
  router.get("/", async (_request, response) => {
    response.json(await store.list());
  });
  router.post("/", async (request, response) => {
    try {
      response.status(201).json(await store.add(request.body));
    } catch (error) {
      if (!(error instanceof InvalidUrlError)) throw error;
      response.status(400).json({ message: error.message });
    }
  });
  router.delete("/:id", requireAdmin, async (request, response) => {
    await store.remove(Number(request.params.id));
    response.sendStatus(204);
  });
  return router;
}

/** The HTTP interface to a store. */
export function createApp(store: BookmarkStore) {
  const app = express();
  app.use(express.json());
  app.get("/health", (_request, response) => response.send("ok"));
  app.use("/api/bookmarks", bookmarkRoutes(store));
  return app;
}
