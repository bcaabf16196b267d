const UTF8 = new TextDecoder("utf-8", { fatal: true });

/** The encoding that a UTF-16 byte order mark announces. */
export function utf16Encoding(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
}

/** The text of a file however it was saved: without a byte order mark, and with `\n` for line ends. */
export function decodeText(bytes: Uint8Array): string {
  return decode(bytes).replaceAll("\r\n", "\n");
}

function decode(bytes: Uint8Array): string {
  const utf16 = utf16Encoding(bytes);
  if (utf16) return new TextDecoder(utf16).decode(bytes);
  try {
    return UTF8.decode(bytes);
  } catch {
    const isDamagedUtf8 = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
    return new TextDecoder(isDamagedUtf8 ? "utf-8" : "windows-1252").decode(bytes);
  }
}
