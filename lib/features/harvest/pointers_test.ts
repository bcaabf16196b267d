import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { once } from "../../base/collections.ts";
import { passagesOf } from "./passages.ts";
import { pointersOf } from "./pointers.ts";

const codebase = once(() =>
  codebaseOf({
    "package.json": `{ "name": "shop" }`,
    "src/shop/cart.py": "class Cart:\n    status = 1\n    def total(self):\n        pass\ndef load():\n    pass\n",
    "src/shop/pay/card.py": "def load():\n    pass\ndef charge_card():\n    pass\n",
    "src/app/(site)/[id]/my page.ts": "export function page() {}\n",
    "src/a/util.ts": "",
    "src/b/util.ts": "",
  })
);
const CART = "src/shop/cart.py", CARD = "src/shop/pay/card.py", PAGE = "src/app/(site)/[id]/my page.ts";

const CASES: Record<string, [text: string, ...pointers: string[]]> = {
  "a path": ["See `src/shop/cart.py`.", CART],
  "a path in plain text": ["See src/shop/cart.py, then stop.", CART],
  "a path with a symbol": ["`./src/shop/cart.py::total`", `${CART}::Cart.total`],
  "a path without src": ["`shop/pay/card.py` and `shop/pay/`", CARD, "src/shop/pay"],
  "a unique file name": ["`card.py`, not `util.ts`", CARD],
  "a unique symbol": ["`charge_card(amount)`, not `load`", `${CARD}::charge_card`],
  "a dotted name": ["`shop.cart.load`", `${CART}::load`],
  "a symbol with its path, over a line end": ["Then `load`\n(`pay/card.py`) runs.", `${CARD}::load`],
  "a symbol in a path": ["`load()` in `cart.py`", `${CART}::load`],
  "a relative link with a line": ["[it](../../src/shop/cart.py#L4)", `${CART}::Cart.total`],
  "an encoded link": ["[it](/src/app/(site)/[id]/my%20page.ts)", PAGE],
  "a name with spaces and brackets": [`\`${PAGE}\``, PAGE],
  "a hosted link to this project": ["[it](https://example.com/acme/shop/blob/v1/src/shop/cart.py#L1)", CART],
  "a cite": [`cite: ${CARD}#L1-L2 symbol: load`, `${CARD}::load`],
  "names and a folder in plain text": ["See “charge_card()” in src/shop/pay/.", `${CARD}::charge_card`, "src/shop/pay"],
  "a symbol after a colon or a hash": ["`cart.py:load`, `card.py#load`", `${CART}::load`, `${CARD}::load`],
  "a shared name beside its file": ["[`load`](../../src/shop/cart.py)", CART, `${CART}::load`],
  "lines that span definitions to their file": [`cite: ${CARD}#L1-L4`, CARD],
  "no dead pointer": ["`src/gone.py`, `cart.py::gone`, `gone` (`cart.py`)"],
  "no pointer out of the repository": ["`/src/shop/cart.py` `../../../src/shop/cart.py` [x](../../../cart.py)"],
  "no link to another project": ["[it](https://example.com/acme/other/blob/v1/src/shop/cart.py)"],
  "no common word": ["`status`"],
  "no example": ["```\nsrc/shop/cart.py\n```"],
  "nothing in a megabyte line": ["`a (](".repeat(200_000)],
};

for (const [name, [text, ...expected]] of Object.entries(CASES)) {
  Deno.test(`pointersOf() follows ${name}`, async () => {
    const pointers = pointersOf(await codebase(), "docs/learned/a.md", passagesOf(text));
    assert.deepEqual(pointers.map(({ site }) => site.pointer), expected);
  });
}
