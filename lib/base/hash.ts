/** Apart from the other text helpers, because `node:crypto` is slow to load and the launcher needs none of it. */

import { createHash } from "node:crypto";

/** The SHA-256 digest, in hex. */
export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}
