import assert from "node:assert/strict";
import { publicOnly } from "./addresses.ts";

function check(expected: string | undefined, hosts: string): void {
  for (const host of hosts.split(" ")) assert.equal(publicOnly(host), expected, host);
}

Deno.test("publicOnly() allows public names and addresses, up to the edge of each closed range", () => {
  check(undefined, "example.org EXAMPLE.org. localhost.example.org xn--bcher-kva.example 2606:4700::1111");
  check(undefined, "9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 128.0.0.0 169.253.255.255");
  check(undefined, "169.255.0.0 172.15.255.255 172.32.0.0 192.167.255.255 192.169.0.0 223.255.255.255");
});

Deno.test("publicOnly() names the range that an address is in", () => {
  check("a loopback address", "127.0.0.1 127.255.255.255 ::1 [::1]");
  check("a private address", "10.0.0.0 10.255.255.255 172.16.0.0 172.31.255.255 192.168.0.0 192.168.255.255");
  check("a link-local address", "169.254.0.0 169.254.169.254 fe80::1 fe80::1%eth0 febf::1");
  check("a carrier-grade NAT address", "100.64.0.0 100.127.255.255");
  check("a unique-local address", "fc00:: fd00:ec2::254");
  check("a reserved address", "0.0.0.0 0.1.2.3 192.0.0.192 198.18.0.1 203.0.113.1 224.0.0.1 255.255.255.255");
  check("a reserved address", "168.63.129.16 :: ff02::1 fec0::1 2001:db8::1 100::1 4000::1");
});

Deno.test("publicOnly() is not misled by an IPv4 address inside an IPv6 one", () => {
  check("a private address", "::ffff:10.0.0.1 ::ffff:a00:1 64:ff9b::a00:1");
  check("a reserved address", "::a00:1 ::ffff:0:a00:1 2002:a00:1:: 2001:0:a00:1:: 64:ff9b:1::a00:1");
  check(undefined, "64:ff9b::b00:1");
});

Deno.test("publicOnly() refuses names that only a local network knows, and what is no name", () => {
  check("a local name", "localhost LocalHost. app.localhost printer.local metadata.google.internal wiki a.home.arpa");
  check("not a host name", "*.example.org a..example.org localhost.. a,b.example.org 10.0.0.0/8");
});
