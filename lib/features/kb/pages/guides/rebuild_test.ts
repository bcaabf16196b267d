import { testPage } from "../../../../../tests/support/pages.ts";

testPage("guides/rebuild", "gives the project's own licence, the layers and the public contracts", {
  "go.mod": "module m\n",
  "LICENSE": "Apache License\nVersion 2.0\n",
  "examples/x/LICENSE": "Mozilla Public License Version 2.0\n",
  "a/a.go": 'package a\nimport "m/z"\nvar L z.Lid\n',
  "z/z.go": "package z\ntype Lid interface { Open() }\ntype hinge interface { turn() }\n",
}, {
  has: ["{licence: Apache-2.0, files: 1", "{layer: 0, module: z", "{layer: 1, module: a", "{name: Lid, methods: Open"],
  lacks: ["MPL", "hinge"],
});
