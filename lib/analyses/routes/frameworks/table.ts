import type { Framework } from "../framework.ts";
import { aspnet } from "./aspnet.ts";
import { axum } from "./axum.ts";
import { chi } from "./chi.ts";
import { django } from "./django.ts";
import { express } from "./express.ts";
import { fastapi } from "./fastapi.ts";
import { fastify } from "./fastify.ts";
import { flask } from "./flask.ts";
import { gin } from "./gin.ts";
import { hono } from "./hono.ts";
import { laravel } from "./laravel.ts";
import { nestjs } from "./nestjs.ts";
import { netHttp } from "./net_http.ts";
import { nextjs } from "./nextjs.ts";
import { rails } from "./rails.ts";
import { sinatra } from "./sinatra.ts";
import { spring } from "./spring.ts";

/** The web frameworks whose routes plumb reads. */
export const FRAMEWORKS: readonly Framework[] = [
  aspnet,
  axum,
  chi,
  django,
  express,
  fastapi,
  fastify,
  flask,
  gin,
  hono,
  laravel,
  nestjs,
  netHttp,
  nextjs,
  rails,
  sinatra,
  spring,
];
