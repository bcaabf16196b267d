/** Brand colours and typefaces, from CSS variables, Tailwind's configuration and token files. */

import type { Snapshot, SnapshotFile } from "../../snapshot/types.ts";
import type { Fact } from "../types.ts";
import { allMatches, isOwn } from "./code_text.ts";

export interface Design {
  /** Labelled by role. A value is `#rrggbb` where it can be converted, else as written. */
  colours: Fact[];
  fonts: Fact[];
}

/** The roles of colours that carry a brand. */
export const COLOUR_ROLES = "primary|secondary|accent|brand";

const COLOUR = String
  .raw`#[\da-f]{3,8}\b|(?:rgb|hsl|oklch|oklab)a?\([^()\n]{1,60}\)|[\d.]{1,8} [\d.]{1,8}% [\d.]{1,8}%`;
const VARIABLE = new RegExp(
  String
    .raw`(?:--|\$|@)(?:[a-z]{1,12}-){0,2}?(?<role>${COLOUR_ROLES})(?:-colou?r|-500|-default)? ?: {0,4}(?<value>${COLOUR})`,
  "gi",
);
const TOKEN = new RegExp(
  String
    .raw`\b(?<role>${COLOUR_ROLES})["']?: ?(?:\{[^{}]{0,400}?(?:DEFAULT|\$?value|main|\b500)["']?: ?)?["'](?<value>${COLOUR})["']`,
  "gi",
);
const CSS_FONT =
  /(?:font-family|--font-(?:sans|serif|mono|body|heading|display)) ?:\s{0,20}["']?(?<value>[a-z][\w -]{1,40})["',;]/gi;
const TOKEN_FONT =
  /\b(?:sans|serif|mono|body|heading|display|fontFamily)["']?: ?(?:\{\s{0,20}"\$?value": ?)?\[?\s{0,20}["']{1,2}(?<value>[A-Z][\w -]{1,40})["',]/g;
const GENERIC_FONT = /^(?:inherit|initial|unset|(?:sans-)?serif|monospace|cursive|system-ui|ui-.*)$/;

const isStyles = (file: SnapshotFile) => isOwn(file) && /\.(?:css|s[ac]ss|less|vue|svelte)$/.test(file.path);
const isTokens = (file: SnapshotFile) =>
  isOwn(file) && /(?:tailwind\.config|tokens?|theme)(?:\/[\w.-]+)?\.(?:json|[cm]?[jt]sx?)$/i.test(file.path);

/** Every definition, in the order of the files: a dark theme gives a role a second colour. */
export function detectDesign(snapshot: Snapshot): Design {
  const colours = [...allMatches(snapshot, isStyles, VARIABLE), ...allMatches(snapshot, isTokens, TOKEN)];
  const fonts = [...allMatches(snapshot, isStyles, CSS_FONT), ...allMatches(snapshot, isTokens, TOKEN_FONT)];
  return {
    colours: colours.map(({ groups: { role, value }, cite }) => ({
      label: role.toLowerCase(),
      value: asHex(value),
      cite,
    })),
    fonts: fonts.map(({ groups, cite }) => ({ label: "Font", value: groups.value.trim(), cite }))
      .filter(({ value }) => !GENERIC_FONT.test(value)),
  };
}

/** A colour as `#rrggbb`, or as it is when it lies in a wider space. */
export function asHex(colour: string): string {
  const text = colour.toLowerCase();
  if (text.startsWith("#")) return text.length < 7 ? text.slice(0, 4).replace(/\w/g, "$&$&") : text.slice(0, 7);
  const numbers = (text.match(/\d+(?:\.\d+)?/g) ?? []).slice(0, 3).map(Number);
  if (text.startsWith("ok") || numbers.length < 3 || /^rgb.*%/.test(text)) return colour;
  const channels = text.startsWith("rgb") ? numbers : fromHsl(numbers[0], numbers[1] / 100, numbers[2] / 100);
  return `#${channels.map((channel) => Math.round(channel).toString(16).padStart(2, "0")).join("")}`;
}

function fromHsl(hue: number, saturation: number, lightness: number): number[] {
  const chroma = saturation * Math.min(lightness, 1 - lightness);
  return [0, 8, 4].map((shift) => {
    const sector = (shift + hue / 30) % 12;
    return 255 * (lightness - chroma * Math.max(-1, Math.min(sector - 3, 9 - sector, 1)));
  });
}
