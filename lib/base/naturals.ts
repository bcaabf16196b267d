/** Runs of natural numbers below 2³¹ as bytes, seven bits to a byte, so that the small ones take one. */

const LONGEST = 5;

export class NaturalWriter {
  #bytes = new Uint8Array(4096);
  #length = 0;

  write(value: number): void {
    if (this.#length + LONGEST > this.#bytes.length) {
      const larger = new Uint8Array(2 * this.#bytes.length);
      larger.set(this.#bytes);
      this.#bytes = larger;
    }
    for (; value > 0x7f; value >>= 7) this.#bytes[this.#length++] = value & 0x7f | 0x80;
    this.#bytes[this.#length++] = value;
  }

  get bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.#length);
  }
}

export class NaturalReader {
  #at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get isAtEnd(): boolean {
    return this.#at >= this.bytes.length;
  }

  read(): number {
    let byte = this.bytes[this.#at++], value = byte & 0x7f;
    for (let shift = 7; byte > 0x7f; shift += 7) value |= ((byte = this.bytes[this.#at++]) & 0x7f) << shift;
    return value;
  }
}
