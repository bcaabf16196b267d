/** Blanks what Rust 2024 has and the grammar lacks: `unsafe extern "C" { safe fn …; unsafe static …; }`. */

const GAP = /\bunsafe(?= extern(?: "[\w-]{1,20}")? \{| static )|\bsafe(?= (?:fn|static) )/g;

export function withoutGaps(source: string): string {
  return source.replace(GAP, ({ length }) => " ".repeat(length));
}
