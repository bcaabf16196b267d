import assert from "node:assert/strict";
import { readTask } from "./task.ts";

const REPORT = `Refunds lose a cent
<!-- Thank you for reporting! -->
- [x] I have searched the tracker

### What happened
The \`roundDown\` helper drops it, as https://example.org/zebra says.

\`\`\`js
ledger.settle(order)
\`\`\`

### Environment
Gentoo
numpy: 1.26.0
`;

Deno.test("a report is read in parts, without its template, links and versions", () => {
  const { title, prose, code } = readTask(REPORT);
  assert.deepEqual([...title.terms.keys()], ["refund", "lose", "cent"]);
  assert.deepEqual([...prose.terms.keys()], ["round", "down", "=rounddown", "helper", "drop", "sai"]);
  assert.deepEqual([prose.names, code.names], [["roundDown"], ["ledger", "settle"]]);
});

Deno.test("a name is found amid a script without spaces", () => {
  assert.ok(readTask("获取seconds返回").title.terms.has("second"));
});

const FRAMES = {
  '  File "/srv/shop/tax.py", line 7, in rate': ["/srv/shop/tax.py", 7, "rate"],
  "shop/tax.py:7: in rate": ["shop/tax.py", 7, "rate"],
  "    at Tax.rate (file:///srv/tax.js:7:3)": ["///srv/tax.js", 7, "rate"],
  "    at async rate (C:\\shop\\tax.ts:7:3)": ["/shop/tax.ts", 7, "rate"],
  "\tat com.shop.Tax.rate(Tax.java:7)": ["com/shop/Tax.java", 7, "rate"],
  "   at Shop.Tax.Rate(Order order) in /src/Tax.cs:line 7": ["/src/Tax.cs", 7, "Rate"],
  "app/tax.rb:7:in 'Tax#rate'": ["app/tax.rb", 7, "rate"],
  "\t/go/shop/tax.go:7 +0x1d": ["/go/shop/tax.go", 7, undefined],
  "#0 /var/www/Tax.php(7): rate()": ["/var/www/Tax.php", 7, undefined],
};

for (const [written, [path, line, name]] of Object.entries(FRAMES)) {
  Deno.test(`the frame ${written.trim()} is read`, () =>
    assert.deepEqual(readTask(`It fails\n${written}`).frames, [{ path, line, name }]));
}

Deno.test("a URL counts if the application itself may serve it", () => {
  const task =
    "POST /api/pots fails at http://localhost:3000/pots/7. See https://github.com/a/b and /usr/lib/x, and/or";
  assert.deepEqual(readTask(task).urls, ["POST /api/pots", "/pots/7"]);
});

Deno.test("a task is about tests only if its title blames or asks for them", () => {
  const tasks = ["Flaky checkout", "add tests for refunds", "Refund test case gives 0", "Refunds fail\nAdd a test."];
  assert.deepEqual(tasks.map((task) => readTask(task).isAboutTests), [true, true, false, false]);
});
