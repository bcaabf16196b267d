import type { Framework } from "../framework.ts";
import { chi } from "./chi.ts";
import { django } from "./django.ts";
import { express } from "./express.ts";
import { fastapi } from "./fastapi.ts";
import { fastify } from "./fastify.ts";
import { flask } from "./flask.ts";
import { gin } from "./gin.ts";
import { hono } from "./hono.ts";
import { nestjs } from "./nestjs.ts";
import { netHttp } from "./net_http.ts";
import { nextjs } from "./nextjs.ts";

/** The web frameworks whose routes plumb reads. */
export const FRAMEWORKS: readonly Framework[] = [
  chi,
  django,
  express,
  fastapi,
  fastify,
  flask,
  gin,
  hono,
  nestjs,
  netHttp,
  nextjs,
];
