/** Valid shell that the grammar rejects, and that would cost the functions around it. Every offset is kept. */

const GAPS: [gap: RegExp, filler: string][] = [
  // A Bats test, `@test "name" {`, becomes a plain block.
  [/^@test .{0,500}(?=\{)/gm, " "],
  // The pattern of `${name//&/\&amp;}` and `${name%%;*}`, where it holds no variable.
  [/(?<=\$\{\w{1,80}(?:\[[@*\w]{1,20}\])?[/%#])(?:[^$`{}\\\n]|\\.){1,200}(?=\})/g, "_"],
  // `for name do`, which lacks the semicolon that the grammar wants.
  [/(?<=\bfor \w{1,80}) (?=do\b)/g, ";"],
  // The bounds of `${name:$i:1}`.
  [/(?<=\$\{\w{1,80}:)\$\w{1,80}(?::\$?\w{1,80})?(?=\})/g, "0"],
  // A dollar sign that is escaped, in text for `eval`.
  [/(?<!\\)\\\$(?:\{#?)?/g, "_"],
];

export function fillGrammarGaps(source: string): string {
  return GAPS.reduce((text, [gap, filler]) => text.replace(gap, ({ length }) => filler.repeat(length)), source);
}
