/** Which URLs may be requested. */

import type { HttpResponse } from "../base/ports.ts";
import { clip } from "../base/text.ts";
import { type AddressPolicy, publicOnly } from "./addresses.ts";
import { NETWORK_POLICY } from "./network_policy.ts";
import { findSecrets } from "./secrets.ts";
import { redact } from "./shield.ts";

const FIRST_UNPRIVILEGED_PORT = 1024;
const WEB_PORTS = ["", "80", "443"];
const REDIRECTS = [301, 302, 303, 307, 308];
const LONGEST_LABEL = 200;

/** Why `text` may not be requested, or undefined when it may. The reason repeats no credential. */
export function urlRefusal(text: string, addresses: AddressPolicy = publicOnly): string | undefined {
  if (text.length > NETWORK_POLICY.longestUrl) return `it is longer than ${NETWORK_POLICY.longestUrl} characters`;
  const url = URL.parse(text);
  if (!url) return "it is not a URL";
  if (url.protocol !== "http:" && url.protocol !== "https:") return "it is not an http or https URL";
  if (url.username || url.password || holdsCredential(url)) return "it holds a credential";
  const fault = addresses(url.hostname);
  if (fault) return `${url.hostname} is ${fault}`;
  const isOtherService = !WEB_PORTS.includes(url.port) && Number(url.port) < FIRST_UNPRIVILEGED_PORT;
  return isOtherService ? `port ${url.port} is reserved for another service` : undefined;
}

/** How to name any URL in a message or a record: without its user, parameters and fragment, and redacted. */
export function urlLabel(text: string): string {
  const url = URL.parse(text);
  const bare = url?.host ? `${url.protocol}//${url.host}${url.pathname}` : text.slice(text.lastIndexOf("@") + 1);
  const place = bare.split(/[;?#]/, 1)[0], plain = decoded(place);
  return clip(findSecrets(plain).length > 0 ? redact(plain) : place, LONGEST_LABEL);
}

/** Where an answer redirects to, not yet checked, or undefined when it is no redirect. */
export function redirectTarget({ url, status, headers: { location } }: HttpResponse): string | undefined {
  if (!REDIRECTS.includes(status) || location === undefined) return undefined;
  return URL.parse(location, url)?.href ?? location;
}

function holdsCredential({ hostname, pathname, search, hash }: URL): boolean {
  // Decoded first, so that the parameters of a URL inside a parameter are seen too.
  const text = decoded(pathname + search + hash);
  return text.split(/[?&;#]/).slice(1).some(isCredentialParameter) || findSecrets(hostname + text).length > 0;
}

function isCredentialParameter(parameter: string): boolean {
  const { credentialParameter, possibleCredentialParameter, shortestCredential } = NETWORK_POLICY;
  const [name, value] = parameter.split("=");
  if (!value) return false;
  return credentialParameter.test(name) || value.length >= shortestCredential && possibleCredentialParameter.test(name);
}

/** `text` with its escaped ASCII spelled out. Unlike `decodeURIComponent`, it does not fail on a stray `%`. */
function decoded(text: string): string {
  return text.replace(/%([2-7][\da-f])/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
}
