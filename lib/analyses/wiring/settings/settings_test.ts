import assert from "node:assert/strict";
import { ComparedCheckout } from "../../../../tests/support/against_cold.ts";
import { codebaseOf } from "../../../../tests/support/codebase.ts";
import { resolveAnyTarget } from "../../../features/query/application_targets.ts";
import { callers } from "../../../features/query/callers.ts";

async function users(files, target) {
  const codebase = await codebaseOf(files);
  const { uses } = callers(codebase, resolveAnyTarget(codebase, target), 100);
  return uses.items.map(({ kind, cite }) => `${kind} ${cite.replace(/-L\d+$/, "")}`);
}

const DJANGO = {
  "site/settings.py": `import os\nIS_OPEN = os.getenv("SHOP_OPEN")\n`,
  "shop/views.py": `from django.conf import settings
def door():
    if not settings.IS_OPEN: pass
    return getattr(settings, "IS_OPEN", False)
def other(settings): return settings.IS_OPEN`,
  "tests/test_door.py":
    `from django.test import override_settings\n@override_settings(\n  IS_OPEN=True)\ndef test_door(): pass`,
};
const DJANGO_USERS = ["read shop/views.py#L3", "read shop/views.py#L4", "write tests/test_door.py#L3"];

Deno.test("Django's settings object reads the module of settings, and a parameter of its name does not", async () => {
  assert.deepEqual(await users(DJANGO, "IS_OPEN"), DJANGO_USERS);
});

Deno.test("The readers of a variable include those of the setting that holds it", async () => {
  assert.deepEqual(await users(DJANGO, "SHOP_OPEN"), ["read site/settings.py#L2", ...DJANGO_USERS]);
});

Deno.test("A helper that looks its argument up in the settings reads what its caller names", async () => {
  const files = {
    "site/settings.py": "IS_OPEN = True",
    "helpers.py": `from django.conf import settings
def require_setting(key):
    def decorate(view):
        return view if getattr(settings, key) else None
    return decorate
def log_setting(key): print(key)`,
    "views.py": `from helpers import log_setting, require_setting
@require_setting("IS_OPEN")
def door():
    log_setting("IS_OPEN")`,
  };
  assert.deepEqual(await users(files, "IS_OPEN"), ["read views.py#L2"]);

  const checkout = new ComparedCheckout(files);
  await checkout.assertIsCold("graph", false);
  checkout.files.write("helpers.py", files["helpers.py"].replace("settings, key", "view, key"));
  await checkout.assertIsCold("graph", false);
});

Deno.test("Flask's config reads a class of settings", async () => {
  const files = {
    "config.py": "class Config:\n    PAGE_SIZE = 20\n",
    "views.py":
      `from flask import current_app\ndef page():\n    size = current_app.config["PAGE_SIZE"]\n    return current_app.config.get("PAGE_SIZE")`,
  };
  assert.deepEqual(await users(files, "PAGE_SIZE"), ["read views.py#L3", "read views.py#L4"]);
});

Deno.test("The keys of a PHP config file are symbols, which config() reads and sets", async () => {
  const files = {
    "config/mail.php": `<?php return [\n  'from' => [\n    'name' => env('MAIL_NAME'),\n  ],\n];`,
    "app/send.php": `<?php
config('mail.from.name');
config()->set('mail.from.name', 1);
config(['mail.from.name' => 1]);
Config::get('mail.from.name');
cache()->get('mail.from.name');`,
  };
  const expected = ["read app/send.php#L2", "write app/send.php#L3", "write app/send.php#L4", "read app/send.php#L5"];
  assert.deepEqual(await users(files, "mail.from.name"), expected);
  assert.deepEqual(await users(files, "MAIL_NAME"), ["read config/mail.php#L3", ...expected]);
});

Deno.test("Spring's placeholders and bound fields are targets by their keys", async () => {
  const files = {
    "Mailer.java": `import org.springframework.beans.factory.annotation.Value;
class Mailer {
  @Value("\${mail.from:nobody}") String from;
  String sender() { return from; }
}
@ConfigurationProperties(prefix = "mail") class Mail { int maxSize; int half() { return maxSize / 2; } }`,
  };
  assert.deepEqual(await users(files, "mail.from"), ["read Mailer.java#L3", "read Mailer.java#L4"]);
  assert.deepEqual(await users(files, "mail.max-size"), ["read Mailer.java#L6"]);
});

const TABLE = `package config
var options = map[string]string{
${["A_A", "B_B", "C_C", "D_D", "LISTEN_ADDR", "PORT"].map((name) => `\t"${name}": "",`).join("\n")}
}
func Port() string { return options["PORT"] }
func serve() {
	print(Port())
}`;

Deno.test("A table of options holds variables only where the environment fills it", async () => {
  const filled = { "config/table.go": TABLE, "config/parse.go": `package config\nimport "os"\nvar all = os.Environ()` };
  assert.equal((await codebaseOf(filled)).env.length, 6);
  assert.deepEqual(await users(filled, "PORT"), [
    "read config/table.go#L8",
    "read config/table.go#L10",
    "call config/table.go#L12",
  ]);
  assert.deepEqual((await codebaseOf({ "config/table.go": TABLE })).env, []);
});
