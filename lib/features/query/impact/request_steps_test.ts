import assert from "node:assert/strict";
import { codebaseOf } from "../../../../tests/support/codebase.ts";
import { resolveTarget } from "../targets.ts";
import { changeTo, impact } from "./impact.ts";

Deno.test("A change to a view reaches its own tests, and not those of a view that only redirects to it", async () => {
  const test = (name) =>
    `from django.test import TestCase\nclass T(TestCase):\n    def test_it(self): self.client.get("/${name}/")\n`;
  const codebase = await codebaseOf({
    "shop/views.py":
      `from django.shortcuts import redirect\ndef cart(request): ...\ndef pay(request): return redirect("basket")\n`,
    "shop/settings.py": `ROOT_URLCONF = "shop.urls"`,
    "shop/urls.py": `from django.urls import path
from shop import views
urlpatterns = [
    path("cart/", views.cart, name="basket"),
    path("pay/", views.pay),
]`,
    "tests/test_cart.py": test("cart"),
    "tests/test_pay.py": test("pay"),
  });
  const change = changeTo(codebase, resolveTarget(codebase, "shop/views.py::cart"));
  const { symbols, routes, tests } = impact(codebase, change, { pages: [] });
  assert.ok(symbols.items.some(({ cite }) => cite === "shop/views.py#L3-L3"));
  assert.deepEqual(routes.items.map(({ path }) => path), ["/cart/"]);
  assert.deepEqual(tests.items.map(({ path }) => path), ["tests/test_cart.py"]);
});
