/** The form of `policies/character_pairs.json`, shared by its reader and by the script that counts the pairs. */

/** The characters that have a row and a column. `0` stands for every digit, and a space for the edge of a word. */
export const ALPHABET = String.fromCharCode(...Array.from({ length: 95 }, (_, i) => 32 + i)).replace("123456789", "");

/** A cell is a hexadecimal digit. Less this, it is the bits by which the pair is likelier in text than by chance. */
export const EVEN_ODDS = 10;

/** For each ASCII code, its place in {@link ALPHABET}. */
export const PLACES = Uint8Array.from({ length: 128 }, (_, code) => {
  return Math.max(0, ALPHABET.indexOf(String.fromCharCode(code).replace(/\d/, "0")));
});
