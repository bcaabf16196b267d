/** The grammar knows no defaults of type parameters (`class Box[T = int]`, Python 3.13), so they are blanked out. */

const GENERIC_HEADER = /^[ \t]*(?:(?:async[ \t]+)?def|class|type)[ \t]+[\p{L}\p{N}_]+[ \t]*\[/gmu;
const TOKEN = /"[^"\n]*"|'[^'\n]*'|#.*|[[\](){},="']/g;
const LONGEST_LIST = 2000;

/** The source with spaces in place of those defaults. */
export function withoutTypeDefaults(source: string): string {
  let result = "";
  for (const { index, 0: header } of source.matchAll(GENERIC_HEADER)) {
    const start = index + header.length;
    if (start < result.length) continue;
    result += source.slice(result.length, start) + blankedList(source.slice(start, start + LONGEST_LIST));
  }
  return result + source.slice(result.length);
}

/** `text` up to the bracket that closes its list. Nothing if none does, as where the header stood in a string. */
function blankedList(text: string): string {
  let result = "", depth = 0, isDefault = false;
  for (const { index, 0: token } of text.matchAll(TOKEN)) {
    if (token === '"' || token === "'") break;
    if (depth === 0 && ",=]".includes(token)) {
      const passed = text.slice(result.length, index);
      result += isDefault ? passed.replace(/[^\n]/g, " ") : passed;
      if (token === "]") return result;
      isDefault = token === "=";
    } else if ("[({".includes(token)) depth++;
    else if ("])}".includes(token)) depth--;
  }
  return "";
}
