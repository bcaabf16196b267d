import assert from "node:assert/strict";
import { FAKE_TOKEN } from "../../tests/support/online.ts";
import { urlLabel, urlRefusal } from "./urls.ts";

function check(expected: RegExp | undefined, urls: string[]): void {
  for (const url of urls) {
    if (expected) assert.match(urlRefusal(url) ?? "allowed", expected, url);
    else assert.equal(urlRefusal(url), undefined, url);
  }
}

Deno.test("urlRefusal() allows ordinary public URLs", () =>
  check(undefined, [
    "https://example.org",
    "HTTP://Example.ORG.:8080/a b?x=100%#top",
    "https://bücher.example/ä",
    "https://example.org/@someone/post?page=2&sort_key=name&code=404",
    "https://example.org/search?q=password+token&tokenizer=bpe",
    "https://example.org/commit/3f786850e387550fdab836ed7e6dc881de23001b",
    "https://example.org/docs#token",
    "https://[2606:4700::1111]/",
  ]));

Deno.test("urlRefusal() sees loopback in every spelling", () =>
  check(
    /is a loopback address$/,
    [
      ...["127.0.0.1", "127.1", "2130706433", "0x7f000001", "0177.0.0.1", "0x7f.1", "127.0.0.1.", "%31%32%37.0.0.1"],
      ...["１２７。０。０。１", "127.0.\t0.1", "[::1]", "[0:0:0:0:0:0:0:1]", "[::ffff:127.0.0.1]", "[::FFFF:7f00:1]"],
      "127.0.0.1\\@example.org",
    ].map((host) => `http://${host}/`),
  ));

Deno.test("urlRefusal() refuses other schemes, and what is no URL", () => {
  check(/not an http or https URL/, [
    "file:///etc/hosts",
    "ftp://example.org",
    "data:,x",
    "blob:https://example.org/x",
  ]);
  check(/not a URL/, ["", "example.org", "http://", "http://[::1", "http://256.1.1.1"]);
  check(/longer than/, [`https://example.org/${"a".repeat(1_000_000)}`]);
  check(/port 25 is reserved/, ["http://example.org:25/"]);
});

Deno.test("urlRefusal() refuses credentials wherever they stand", () =>
  check(/^it holds a credential$/, [
    "https://me@example.org",
    "https://:x@example.org",
    "https://example.org/?access_token=x",
    "https://example.org/?a=1&API-Key=x",
    "https://example.org/?%74oken=x",
    "https://example.org/#id_token=x",
    "https://example.org/a;jsessionid=x",
    "https://example.org/?next=https%3A%2F%2Fexample.org%2F%3Fpassword%3Dx",
    `https://example.org/?X-Amz-Signature=${"ab12".repeat(16)}`,
    `https://example.org/${FAKE_TOKEN}/feed`,
    `https://example.org/?q=${FAKE_TOKEN.replace("_", "%5F")}`,
  ]));

Deno.test("urlLabel() names a URL without its credentials", () => {
  const cases = {
    "https://me:pw@example.org:8443/a%20b?token=x#y": "https://example.org:8443/a%20b",
    "https://example.org/a;jsessionid=x": "https://example.org/a",
    [`https://example.org/${FAKE_TOKEN.replace("_", "%5F")}`]: "https://example.org/[REDACTED]",
    "http://me:pw@[broken/a?token=x": "[broken/a",
    "file:///etc/hosts": "file:///etc/hosts",
  };
  for (const [url, label] of Object.entries(cases)) assert.equal(urlLabel(url), label);
});
