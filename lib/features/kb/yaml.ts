/** Writes flow-style YAML that reads back as the same strings in YAML 1.1 and 1.2. */

const PLAIN = /^[A-Za-z_][\w./-]*$/;
const KEYWORD = /^(?:y|n|yes|no|on|off|true|false|null|_[\d_.]*)$/i;
/** What JSON leaves bare but YAML forbids or folds, and the colon that would make a string look like a cite. */
const UNSAFE_IN_QUOTES = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]|:(?<=cite:)/g;
const LONGEST_INLINE_LIST = 100;

export type YamlValue = string | number | boolean | null | readonly YamlValue[] | YamlMapping;

export interface YamlMapping {
  readonly [key: string]: YamlValue | undefined;
}

/** A string, quoted unless it is a simple word or path. */
function yamlString(text: string): string {
  if (PLAIN.test(text) && !KEYWORD.test(text)) return text;
  return JSON.stringify(text.toWellFormed()).replace(UNSAFE_IN_QUOTES, unicodeEscape);
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Any value on one line. Undefined fields are left out. */
export function yamlFlow(value: YamlValue): string {
  if (typeof value === "string") return yamlString(value);
  if (value === null || typeof value !== "object") return `${value}`;
  if (Array.isArray(value)) return `[${value.map(yamlFlow).join(", ")}]`;
  let fields = "";
  for (const key of Object.keys(value)) {
    const field = (value as YamlMapping)[key];
    if (field !== undefined) fields += `${fields && ", "}${yamlString(key)}: ${yamlFlow(field)}`;
  }
  return `{${fields}}`;
}

/** A top-level field. Its own fields get a line each, as do the items of a list of records or a long list. */
export function yamlBlock(key: string, value: YamlValue, indent = ""): string[] {
  if (Array.isArray(value)) {
    if (typeof value[0] === "object" || yamlFlow(value).length > LONGEST_INLINE_LIST) {
      return [`${indent}${key}:`, ...value.map((row) => `${indent}  - ${yamlFlow(row)}`)];
    }
  } else if (indent === "") {
    return [
      `${key}:`,
      ...Object.entries(value as YamlMapping).flatMap(([name, field]) => yamlBlock(name, field!, "  ")),
    ];
  }
  return [`${indent}${key}: ${yamlFlow(value)}`];
}
