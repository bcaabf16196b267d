/**
 * Deno loads the text of every module that a worker might import, used or not. The grammars are 37 MB of that in each
 * of four threads, and a tenth as much once deflated.
 */

import { join } from "node:path";
import { gzipSync } from "node:zlib";

/** How the bundler embeds bytes: a call on their Base64, which for WebAssembly starts with its magic number. */
const EMBEDDED_WASM = /[\w$.]+\("(AGFzbQ[^"]+)"\)/g;
const PRELUDE = `import{gunzipSync as __gunzip}from"node:zlib";`;

/** Rewrites the modules in `folder` that embed WebAssembly, so that they inflate it when they are imported. */
export function packGrammars(folder: string): void {
  for (const { name, isFile } of Deno.readDirSync(folder)) {
    if (!isFile) continue;
    const path = join(folder, name);
    const source = Deno.readTextFileSync(path);
    const packed = source.replace(EMBEDDED_WASM, (_, base64: string) => {
      const deflated = gzipSync(Uint8Array.fromBase64(base64), { level: 9 }).toString("base64");
      return `__gunzip(Uint8Array.fromBase64("${deflated}"))`;
    });
    if (packed !== source) Deno.writeTextFileSync(path, PRELUDE + packed);
  }
}
