import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";

async function check(files: Record<string, string>, expected: string[]): Promise<void> {
  const { routes } = await codebaseOf(files);
  assert.deepEqual(
    routes.map(({ path, basePaths }) => [path, ...basePaths.map(({ name }) => name)].join(" ")),
    expected,
  );
}

Deno.test("A Django setting that is empty by default leaves the path as it is", () =>
  check({
    "settings.py": `import os\nROOT_URLCONF = "urls"\nBASE = os.getenv("BASE", "").lstrip("/")\nAPI = "v1/"`,
    "urls.py": `from django.conf import settings
from django.urls import include, path
urlpatterns = [path(settings.BASE, include([path(settings.API + "jars", view)]))]`,
  }, ["/v1/jars settings.BASE"]));

Deno.test("Only an empty fallback is a default path", () => {
  const app = (base: string) => `import express from "express";\nexpress().get(\`\${${base}}/jars\`, () => {});`;
  return check(
    { "a.js": app(`process.env.BASE ?? ""`), "b.js": app(`process.env.BASE ?? "/b"`), "c.js": app("tenant()") },
    ["/jars process.env.BASE", "«dynamic»/jars", "«dynamic»/jars"],
  );
});

Deno.test("Next.js' base path is found in settings that a plugin wraps", () =>
  check({
    "package.json": `{"dependencies": {"next": "15"}}`,
    "next.config.js": `const base = process.env.BASE || "";\nexport default withPlugin({ basePath: base });`,
    "app/jars/route.js": "export function GET() {}",
  }, ["/jars base"]));

Deno.test("A Go option that starts empty is stripped from no path", () =>
  check({
    "go.mod": "module shop",
    "main.go": `package main
import "net/http"
type options struct{ base string }
func (o *options) Base() string { return o.base }
var opts = &options{base: ""}
func main() {
	app := http.NewServeMux()
	app.HandleFunc("/jars", nil)
	var handler http.Handler = app
	if down { handler = http.NotFoundHandler() }
	root := http.NewServeMux()
	base := opts.Base()
	root.Handle(base+"/", http.StripPrefix(base, handler))
}`,
  }, ["/jars base"]));
