import type { Outline } from "../facts/outline.ts";
import { unpackOutline } from "../facts/packing/unpack.ts";

/** Of packed outlines. With their symbols they take about eight times as much memory. */
const MOST_BYTES = 6 * 1024 ** 2;

/** Unpacked outlines, by the summary row of their file, which is the same object until the file changes. */
export class OutlineCache {
  #outlines = new WeakMap<Uint8Array, Outline>();
  #bytes = 0;

  get(summaryRow: Uint8Array, load: () => Uint8Array): Outline {
    let outline = this.#outlines.get(summaryRow);
    if (!outline) {
      const packed = load();
      this.#bytes += packed.length;
      this.#outlines.set(summaryRow, outline = unpackOutline(packed));
    }
    return outline;
  }

  /** Says whether it did. */
  clearIfFull(): boolean {
    if (this.#bytes <= MOST_BYTES) return false;
    this.#outlines = new WeakMap();
    this.#bytes = 0;
    return true;
  }
}
