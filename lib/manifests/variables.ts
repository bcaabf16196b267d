const DEEPEST = 8;
const LONGEST = 500;

/**
 * Puts in the values of the variables that `reference` matches; its first group that matched is the name. One that is
 * unknown stays as written, and so does one that refers to itself or grows without end.
 */
export function expanded(text: string, reference: RegExp, values: ReadonlyMap<string, string | undefined>): string {
  let current = text;
  for (let depth = 0; depth < DEEPEST && current.length <= LONGEST; depth++) {
    const next = current.replace(reference, (written, ...groups) => {
      const value = values.get(groups.find((group) => group !== undefined));
      return value !== undefined && value.length <= LONGEST ? value : written;
    });
    if (next === current) return current;
    current = next;
  }
  return text;
}
