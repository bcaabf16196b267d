/** A request as it is named in `SPACE.url`: a method, and a URL of which parts may be unknown. */

import { ANY_METHOD, DYNAMIC } from "../routes/types.ts";

export interface RequestedUrl {
  method: string;
  /** Only if it is another party's. */
  host?: string;
  segments: string[];
  endsInSlash: boolean;
  /** Something unknown stands before the path: a host, and perhaps a base path. */
  hasUnknownStart: boolean;
}

const ORIGIN = /^(?:[a-z][a-z+]*:)?\/\/(?:[^/@]*@)?([^/:]*)(?::[^/]*)?/i;
/** A name without a dot is a service beside this one, and the others stand in for it in tests and in development. */
const OWN_HOST = /^[^.]*$|^(?:127\.|0\.0\.0\.0$)|(?:^|\.)(?:localhost|local|test|internal|example\.(?:com|org))$/;

/** Reads `POST /api/pots`, or a URL alone. */
export function parseUrl(written: string): RequestedUrl {
  const [, method = ANY_METHOD, url] = /^(?:([A-Za-z]+|«\w+»)\s+)?([^]*)$/.exec(written)!;
  const [origin = "", host = ""] = ORIGIN.exec(url) ?? [];
  const whole = url.slice(origin.length).replace(/[?#][^]*/, "");
  const path = whole.replace(new RegExp(`^(?:${DYNAMIC})+`), "");
  return {
    method: method === DYNAMIC ? ANY_METHOD : method.toUpperCase(),
    host: OWN_HOST.test(host) ? undefined : host,
    segments: path.split("/").filter((segment) => segment !== ""),
    endsInSlash: path.endsWith("/"),
    hasUnknownStart: path !== whole || host.includes(DYNAMIC),
  };
}
