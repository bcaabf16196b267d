import { checkRoutes as check } from "../../../../tests/support/routes.ts";

const routers = {
  "trpc.ts": `import { initTRPC } from "@trpc/server";
const t = initTRPC.context<Context>().create();
const timed = t.middleware(({ next }) => next());
export const { router, mergeRouters } = t;
export const publicProcedure = t.procedure.use(timed);
export const protectedProcedure = publicProcedure.use(({ next }) => next());`,
  "boxes.ts": `import { protectedProcedure, publicProcedure, router } from "./trpc";
function list() {}
const seal = protectedProcedure.input(schema).mutation(() => {});
export const boxes = router({ list: publicProcedure.query(list), lids: { seal } });`,
  "root.ts": `import { boxes } from "./boxes";
import { mergeRouters, router } from "./trpc";
export const root = mergeRouters(router({ boxes }));`,
};

const servedAt = (path: string, outer = "") => [
  `POST ${path}/boxes.lids.seal seal [${outer}timed, protectedProcedure]`,
  `GET ${path}/boxes.list list [${outer}timed]`,
];

Deno.test("tRPC's procedures answer at their dotted paths below the adapter's endpoint", () =>
  check({
    ...routers,
    "serve.ts": `import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { root } from "./root";
export const serve = (req) => fetchRequestHandler({ endpoint: "/rpc", req, router: root });`,
  }, servedAt("/rpc")));

Deno.test("tRPC's adapter for Next.js answers in the folder of its file", () =>
  check({
    ...routers,
    "pages/api/trpc/[trpc].ts": `import * as next from "@trpc/server/adapters/next";
import { root } from "../../../root";
export default next.createNextApiHandler({ router: root });`,
  }, servedAt("/api/trpc")));

Deno.test("tRPC's adapter for Express takes the path and guards of its mount", () =>
  check({
    ...routers,
    "serve.ts": `import express from "express";
import { createExpressMiddleware } from "@trpc/server/adapters/express";
import { root } from "./root";
function log() {}
export function build(app) { app.use(log).use("/rpc", createExpressMiddleware({ router: root })); }
build(express());`,
  }, servedAt("/rpc", "log, ")));

Deno.test("tRPC's plugin for Fastify answers below its prefix", () =>
  check({
    ...routers,
    "serve.ts": `import { fastifyTRPCPlugin } from "@trpc/server/adapters/fastify";
import { root } from "./root";
server.register(fastifyTRPCPlugin, { prefix: "/rpc", trpcOptions: { router: root } });`,
  }, servedAt("/rpc")));

Deno.test("without an adapter, the outermost tRPC router is listed at an unknown path", () =>
  check(routers, servedAt("«dynamic»")));
