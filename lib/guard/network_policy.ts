import * as z from "zod";
import data from "../../policies/network.json" with { type: "json" };
import { loadPolicy, patternSchema } from "../base/policy.ts";

/** What plumb may ask of the network. It is built in: nothing that a user or a codebase supplies changes it. */
export const NETWORK_POLICY = loadPolicy(
  "network",
  z.strictObject({
    /** Last labels of names that only a local network resolves. */
    localSuffixes: z.array(z.string()),
    /** Addresses in public ranges at which a cloud platform serves its own machines. */
    platformAddresses: z.array(z.ipv4()),
    /** The name of a URL parameter whose value is a credential. */
    credentialParameter: patternSchema("i"),
    /** The same, when the value has at least `shortestCredential` characters. */
    possibleCredentialParameter: patternSchema("i"),
    shortestCredential: z.int().positive(),
    longestUrl: z.int().positive(),
    mostRedirects: z.int().nonnegative(),
    /** For a request that sets no time limit of its own. */
    requestSeconds: z.number().positive(),
  }),
  data,
);
