/** What a command that was given `--net` may use. The launcher works it out, and the worker opens it. */

import { InputError } from "../base/errors.ts";
import type { Hosts, Network } from "../base/ports.ts";
import { variable } from "./permissions.ts";

/** The only environment variables that a command can ask for. plumb's launch lines hide all others. */
export const NETWORK_VARIABLES = ["GITHUB_TOKEN", "BRAVE_API_KEY", "SEARXNG_URL", "PLUMB_CONTACT"] as const;

/** What a command asks for. */
export interface NetworkRequest {
  hosts: Hosts;
  variables?: readonly (typeof NETWORK_VARIABLES)[number][];
}

/** What it is given, as plain data that can be sent to a worker. */
export interface NetworkGrant {
  hosts: Hosts;
  variables: Network["variables"];
}

/** Reads the variables that were asked for. Throws an `InputError` for a host that is not public, or a bad contact. */
export async function resolveNetwork({ hosts, variables = [] }: NetworkRequest): Promise<NetworkGrant> {
  for (const host of hosts === "public" ? [] : hosts) {
    const { urlRefusal } = await import("../guard/urls.ts");
    const isHost = URL.parse(`http://${host}`)?.host === host || URL.parse(`https://${host}`)?.host === host;
    const refusal = isHost ? urlRefusal(`https://${host}/`) : "it is not a host name";
    if (refusal) throw new InputError(`Cannot reach ${JSON.stringify(host)}: ${refusal}; name a public host`);
  }
  const values = variables.map((name) => [name, variable(name)?.trim()]);
  const given: Network["variables"] = Object.fromEntries(values.filter(([, value]) => value));
  if (/[^ -~]/.test(given.PLUMB_CONTACT ?? "")) {
    throw new InputError("PLUMB_CONTACT cannot be sent in a header; set it to an email address or URL, in ASCII");
  }
  return { hosts, variables: given };
}

/** The network, for the worker that was given its scope. The client loads with the first request. */
export function openNetwork({ hosts, variables }: NetworkGrant): Network {
  return {
    variables,
    http: {
      async send(request) {
        const { GuardedHttp } = await import("./guarded_http.ts");
        return new GuardedHttp(hosts, undefined, variables.PLUMB_CONTACT).send(request);
      },
    },
  };
}
