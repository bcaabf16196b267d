/** The forms of names by which frameworks get from a class to its table or its route. */

/** The singular of a regular English plural. */
export function singular(plural: string): string {
  return plural.replace(/people$/, "person").replace(/children$/, "child").replace(/ies$/, "y")
    .replace(/(ss|x|ch|sh|us)es$/, "$1").replace(/(?<![su])s$/, "");
}

/** The plural of a regular English noun. */
export function plural(noun: string): string {
  if (/(?:person|child)$/.test(noun)) return noun.replace(/person$/, "people").replace(/child$/, "children");
  if (/[^su]s$/.test(noun)) return noun;
  if (/[^aeiou]y$/.test(noun)) return `${noun.slice(0, -1)}ies`;
  if (/(?:[lr]f|[^f]fe)$/.test(noun)) return noun.replace(/fe?$/, "ves");
  return /(?:s|x|ch|sh)$/.test(noun) ? `${noun}es` : `${noun}s`;
}

/** `APIKey` as `api_key`. */
export function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase();
}

/** `api_key` as `ApiKey`. */
export function pascalCase(name: string): string {
  return name.replace(/(?:^|_)([a-z])/g, (_, letter) => letter.toUpperCase());
}
