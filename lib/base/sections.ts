/** Several runs of bytes as one, each behind its length. */

import { sumBy } from "./collections.ts";

const LENGTH_BYTES = 4;

export function joinSections(sections: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(sumBy(sections, ({ length }) => LENGTH_BYTES + length));
  const view = new DataView(bytes.buffer);
  let at = 0;
  for (const section of sections) {
    view.setUint32(at, section.length);
    bytes.set(section, at + LENGTH_BYTES);
    at += LENGTH_BYTES + section.length;
  }
  return bytes;
}

/** The sections are views of `bytes`, not copies. */
export function splitSections(bytes: Uint8Array): Uint8Array[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const sections: Uint8Array[] = [];
  for (let at = 0; at < bytes.length;) {
    const start = at + LENGTH_BYTES;
    sections.push(bytes.subarray(start, at = start + view.getUint32(at)));
  }
  return sections;
}

const [ENCODER, DECODER] = [new TextEncoder(), new TextDecoder()];

export function toJsonBytes(value: unknown): Uint8Array {
  return ENCODER.encode(JSON.stringify(value));
}

/** Trusts that `toJsonBytes` made the bytes from a `T`. */
export function fromJsonBytes<T>(bytes: Uint8Array): T {
  return JSON.parse(DECODER.decode(bytes));
}
