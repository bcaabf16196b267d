/**
 * Prints `policies/character_pairs.json`: how often one character follows another in the words of strings and comments.
 *
 * Usage: deno run --allow-read scripts/count_pairs.ts REPO…
 */

import { ALPHABET, EVEN_ODDS, PLACES } from "../lib/guard/character_pairs.ts";

const SOURCE = /\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|cs|rb|php|swift|c|cc|h|sh|md|ya?ml|toml|json)$/;
const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(?<=\/\/ |# | \* ).*/g;
const HASH = /[\da-f]{7}|[A-Za-z\d+/]{32}/i;
const PRINTABLE_CHARACTERS = 94;

function* sourceFiles(folder: string): Generator<string> {
  for (const { name, isDirectory, isFile } of Deno.readDirSync(folder)) {
    if (isDirectory && !/^(?:\.git|node_modules)$/.test(name)) yield* sourceFiles(`${folder}/${name}`);
    else if (isFile && SOURCE.test(name) && !name.includes("lock")) yield `${folder}/${name}`;
  }
}

/** Each word counts once for a repository, so that no one file's habits prevail. */
function wordsOf(repository: string): string[] {
  const words = new Set<string>();
  for (const path of sourceFiles(repository)) {
    for (const [text] of Deno.readTextFileSync(path).matchAll(STRING_OR_COMMENT)) {
      for (const word of text.replace(/^["']|["']$/g, "").split(/[^!-~]+/)) words.add(word);
    }
  }
  return [...words].filter((word) => word.length > 1 && word.length < 80 && !HASH.test(word));
}

function pairsOf(word: string): [number, number][] {
  const places = [...` ${word} `].map((character) => PLACES[character.charCodeAt(0)]);
  return places.slice(1).map((place, i) => [places[i], place]);
}

function oddsIn(words: readonly string[]): number[][] {
  const counts = [...ALPHABET].map(() => new Array<number>(ALPHABET.length).fill(0.1));
  for (const word of words) for (const [first, second] of pairsOf(word)) counts[first][second]++;
  return counts.map((row) => {
    const total = row.reduce((sum, count) => sum + count);
    return row.map((count, place) =>
      Math.log2(count / total / (ALPHABET[place] === "0" ? 10 : 1) * PRINTABLE_CHARACTERS)
    );
  });
}

// Repositories hold random text too. A first count finds it, and the second goes without it.
const words = Deno.args.flatMap(wordsOf), rough = oddsIn(words);
const odds = oddsIn(words.filter((word) => pairsOf(word).reduce((sum, [a, b]) => sum + rough[a][b], 0) > -12));
const cell = (bits: number) => Math.min(15, Math.max(0, Math.round(bits) + EVEN_ODDS)).toString(16);
console.log(JSON.stringify({ columns: ALPHABET, rows: odds.map((row) => row.map(cell).join("")) }, undefined, 2));
