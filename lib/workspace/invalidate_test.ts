/** Edits whose effect on another file is easy to miss. Random edits seldom make them. */

import { ComparedCheckout } from "../../tests/support/against_cold.ts";

interface Case {
  files: Record<string, string>;
  /** A path, and a replacement in that file. */
  edit: [string, string, string];
}

const CASES: Record<string, Case> = {
  "an enum that hides its constants": {
    files: { "a.h": "enum Size { SMALL, LARGE };\n", "b.cc": '#include "a.h"\nint f() { return LARGE; }\n' },
    edit: ["a.h", "enum Size", "enum class Size"],
  },
  "a doc comment that is the help of a command in another file": {
    files: {
      "Cargo.toml": '[package]\nname = "shop"\n[dependencies]\nclap = "4"\n',
      "src/main.rs": `mod a;
use clap::{Parser, Subcommand};
#[derive(Parser)]
struct Cli {
  #[command(subcommand)]
  action: Action,
}
#[derive(Subcommand)]
enum Action { Fill(a::Fill) }
`,
      "src/a.rs": "/// Fills it.\n#[derive(clap::Args)]\npub struct Fill {}\n",
    },
    edit: ["src/a.rs", "Fills", "Empties"],
  },
  "two assignments that change places": {
    files: {
      "a.py": "class A:\n  def f(self): pass\nclass B:\n  def f(self): pass\nx = A()\nx = B()\n",
      "b.py": "from a import x\nx.f()\n",
    },
    edit: ["a.py", "x = A()\nx = B()", "x = B()\nx = A()"],
  },
  "a source file that turns binary": {
    files: { "a.ts": "export function f() {}\n", "b.ts": 'import { f } from "./a";\nf();\n' },
    edit: ["a.ts", "export", "\0\0export"],
  },
};

for (const [name, { files, edit: [path, old, replacement] }] of Object.entries(CASES)) {
  Deno.test(`the index follows ${name}, and back`, async () => {
    const checkout = new ComparedCheckout(files);
    for (const text of [files[path], files[path].replace(old, replacement), files[path]]) {
      checkout.files.write(path, text);
      await checkout.assertIsCold("codebase", false);
    }
  });
}
