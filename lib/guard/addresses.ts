/** Which hosts are on the public internet. */

import ipaddr from "ipaddr.js";
import { NETWORK_POLICY } from "./network_policy.ts";

/**
 * Says what is wrong with a host, as in "a loopback address", or undefined when it may be reached. It is asked about
 * the host of every URL, and about every address that a name resolves to.
 */
export type AddressPolicy = (host: string) => string | undefined;

const RANGES: Record<string, string> = {
  loopback: "a loopback address",
  private: "a private address",
  linkLocal: "a link-local address",
  carrierGradeNat: "a carrier-grade NAT address",
  uniqueLocal: "a unique-local address",
};
const RESERVED = "a reserved address";
const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR("2000::/3");
const NAT64 = ipaddr.IPv6.parseCIDR("64:ff9b::/96");

/** The policy of every command: public addresses, and names that could have one. */
export function publicOnly(host: string): string | undefined {
  const bare = host.replace(/^\[(.*)\]$/, "$1").replace(/\.$/, "").toLowerCase();
  if (!ipaddr.isValid(bare)) return faultOfName(bare);
  const address = ipaddr.parse(bare);
  return address instanceof ipaddr.IPv6 ? faultOfIPv6(address) : faultOfIPv4(address);
}

function faultOfName(name: string): string | undefined {
  const labels = name.split(".");
  if (!labels.every((label) => /^[a-z\d_-]+$/.test(label))) return "not a host name";
  // A resolver completes a single label with the local search domain.
  const isLocal = labels.length === 1 || NETWORK_POLICY.localSuffixes.includes(labels.at(-1)!);
  return isLocal ? "a local name" : undefined;
}

function faultOfIPv4(address: ipaddr.IPv4): string | undefined {
  if (NETWORK_POLICY.platformAddresses.includes(address.toString())) return RESERVED;
  return address.range() === "unicast" ? undefined : RANGES[address.range()] ?? RESERVED;
}

function faultOfIPv6(address: ipaddr.IPv6): string | undefined {
  const embedded = new ipaddr.IPv4(address.toByteArray().slice(-4));
  // On a network without IPv4, this is how a public IPv4 host resolves.
  if (address.match(NAT64)) return faultOfIPv4(embedded);
  if (address.isIPv4MappedAddress()) return faultOfIPv4(embedded) ?? RESERVED;
  if (address.range() === "unicast" && address.match(GLOBAL_UNICAST)) return undefined;
  return RANGES[address.range()] ?? RESERVED;
}
