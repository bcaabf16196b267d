import assert from "node:assert/strict";
import { escapeForTerminal } from "./terminal.ts";

Deno.test("escapeForTerminal() disarms control characters and keeps ordinary text", () => {
  assert.equal(escapeForTerminal("\x1b[2J\r\n\x9b\u202e"), "\\u001b[2J\\u000d\\u000a\\u009b\\u202e");
  assert.equal(escapeForTerminal("地図\té 👩‍💻"), "地図\té 👩‍💻");
});

Deno.test("escapeForTerminal() keeps the meaning of JSON", () => {
  const text = "\\\x7f\x9b\u202e\n";
  assert.equal(JSON.parse(escapeForTerminal(JSON.stringify(text))), text);
});
