import { type Framework, joinKeepingSlash } from "../framework.ts";
import { unwrap, wrappedHandler } from "../handlers.ts";
import type { Router } from "../router.ts";
import type { Invocation } from "../term.ts";
import { ANY_METHOD } from "../types.ts";

/** `GET /items/{id}` names a method; a pattern without one takes them all. */
export function splitPattern(pattern: string): { methods: string[]; path: string } {
  const method = /^[A-Z]+(?=[ \t])/.exec(pattern)?.[0];
  return { methods: [method ?? ANY_METHOD], path: pattern.slice(method?.length).trimStart() };
}

/** A router that is given as a handler sees the whole path, but for what `StripPrefix` takes off. */
function handle(router: Router, call: Invocation): void {
  const [pattern, handler] = call.args;
  if (!handler) return;
  const { inner, wrappers } = unwrap(handler, call);
  if (!inner.router) {
    return void router.endpoint(call, { ...splitPattern(pattern.text), ...wrappedHandler(call, handler) });
  }
  let path = "";
  for (let wrapping = handler.call, left = wrappers.length; wrapping && left > 0; left--) {
    if (wrapping.name === "StripPrefix") path = joinKeepingSlash(path, wrapping.args[0].text);
    wrapping = wrapping.args.at(-1)?.call;
  }
  const guards = wrappers.filter(({ name }) => !name.endsWith("StripPrefix"));
  router.mount(call, { router: inner.router, path, guards });
}

const create = (call: Invocation) => call.tracer.create(netHttp, "application", call);
const onDefaultMux = (call: Invocation) => handle(create(call), call);

export const netHttp: Framework = {
  name: "net/http",
  languages: ["Go"],
  modules: /^net\/http(?=\.|$)/,
  functions: { NewServeMux: create, ServeMux: create, Handle: onDefaultMux, HandleFunc: onDefaultMux },
  types: { ServeMux: "application" },
  methods: { Handle: handle, HandleFunc: handle },
  join: joinKeepingSlash,
};
