/** Text as one word of a command line. */

/** For sh, bash, zsh and fish. A backslash stands outside the quotes, because fish reads one inside them. */
export function posixWord(text: string): string {
  if (/^[\w/.-][\w/.,:@+=-]*$/.test(text)) return text;
  return `'${text.replace(/['\\]/g, "'\\$&'")}'`;
}

/** For PowerShell, which takes typographic quotation marks for plain ones. */
export function powerShellWord(text: string): string {
  return `'${text.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
}
