import type { Framework } from "../framework.ts";
import { actix } from "./actix.ts";
import { aspnet } from "./aspnet.ts";
import { axum } from "./axum.ts";
import { chi } from "./chi.ts";
import { django } from "./django.ts";
import { echo } from "./echo.ts";
import { express } from "./express.ts";
import { fastapi } from "./fastapi.ts";
import { fastify } from "./fastify.ts";
import { fiber } from "./fiber.ts";
import { flask } from "./flask.ts";
import { gin } from "./gin.ts";
import { gorilla } from "./gorilla.ts";
import { hono } from "./hono.ts";
import { jaxRs } from "./jax_rs.ts";
import { koa } from "./koa.ts";
import { ktor } from "./ktor.ts";
import { laravel } from "./laravel.ts";
import { nestjs } from "./nestjs.ts";
import { netHttp } from "./net_http.ts";
import { nextjs } from "./nextjs.ts";
import { nuxt } from "./nuxt.ts";
import { rails } from "./rails.ts";
import { sinatra } from "./sinatra.ts";
import { spring } from "./spring.ts";
import { sveltekit } from "./sveltekit.ts";
import { symfony } from "./symfony.ts";
import { trpc } from "./trpc.ts";

/** The web frameworks whose routes plumb reads. */
export const FRAMEWORKS: readonly Framework[] = [
  actix,
  aspnet,
  axum,
  chi,
  django,
  echo,
  express,
  fastapi,
  fastify,
  fiber,
  flask,
  gin,
  gorilla,
  hono,
  jaxRs,
  koa,
  ktor,
  laravel,
  nestjs,
  netHttp,
  nextjs,
  nuxt,
  rails,
  sinatra,
  spring,
  sveltekit,
  symfony,
  trpc,
];
