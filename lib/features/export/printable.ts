/** `text` with U+FFFD for each character that a format cannot hold, or that the terminal would write as an escape. */
export function printable(text: string): string {
  return text.toWellFormed().replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029\uFFFE\uFFFF]/gu, "\uFFFD");
}
