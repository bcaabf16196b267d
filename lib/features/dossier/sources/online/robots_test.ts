import assert from "node:assert/strict";
import { parseRobots } from "./robots.ts";

function check(text: string, allowed: string[], disallowed: string[]): void {
  assert.deepEqual([...allowed, ...disallowed].filter(parseRobots(text).allows), allowed);
}

const forAll = (...rules: string[]) => ["User-agent: *", ...rules].join("\n");

Deno.test("robots.txt without a rule for plumb allows everything", () => {
  for (const text of ["", forAll("Disallow:"), "Disallow: /", "User-agent: plumber\nDisallow: /", "<html>"]) {
    check(text, ["/", "/a"], []);
  }
});

Deno.test("the groups that name plumb are joined, and replace those for everyone", () => {
  const named = "User-agent: Plumb/1\nUser-agent: other\nDisallow: /a\nUser-agent: plumb\nDisallow: /b";
  check(forAll("Disallow: /", named), ["/c"], ["/a", "/b/c"]);
});

Deno.test("the longest rule decides, and Allow wins a tie", () => {
  check(forAll("Disallow: /a", "Allow: /a/b", "Disallow: /c", "Allow: /c"), ["/a/b/c", "/c", "/A"], ["/a", "/ab"]);
});

Deno.test("* stands for any text and a final $ for the end", () => {
  const text = forAll("Disallow: /*.pdf$", "Disallow: /*?*sort=", "Disallow: /$", "Disallow: /x*x$");
  check(text, ["/a.pdf?x", "/a?b", "/x"], ["/a/b.pdf", "/a.pdf.pdf", "/a?b&sort=c", "/", "/xx"]);
});

Deno.test("a path matches however it is escaped", () => {
  const text = forAll("Disallow: /ä", "Disallow: /%7ejo", "Disallow: /a%2fb", "Disallow: /x[|]", "Disallow: /$x");
  check(text, ["/a/b"], ["/%c3%a4", "/~jo", "/%7Ej%6F", "/a%2Fb", "/x[|]", "/$x"]);
});

Deno.test("case, spacing, comments and line ends make no difference", () => {
  check("\ufeffUSER-AGENT :* # all\r\n\r\nSitemap: /s\r disallow:\t/a #b\r\n", ["/b"], ["/a"]);
});

Deno.test("Crawl-delay is read when it is a number", () => {
  const delays = ["1.5", "soon", "-1"].map((value) => parseRobots(forAll(`Crawl-delay: ${value}`)).delaySeconds);
  assert.deepEqual(delays, [1.5, 0, 0]);
});

Deno.test("a file built to exhaust its reader is read", () => {
  const agents = Array.from({ length: 8000 }, (_, index) => `User-agent: *\nUser-agent: a${index}\n`).join("");
  const text = agents + "Allow: /b\n".repeat(20_000) + `Disallow: /${"*a".repeat(2000)}$`;
  check(text, [`/${"a".repeat(4000)}b`], [`/${"a".repeat(4000)}`]);
});
