/** Brand colours and typefaces, from CSS variables, Tailwind's configuration and token files. */

import type { Snapshot, SnapshotFile } from "../../../files/types.ts";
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

/** A colour as `#rrggbb`, or as it is when its notation is not one of those known here. */
export function asHex(colour: string): string {
  const text = colour.toLowerCase();
  if (text.startsWith("#")) return text.length < 7 ? text.slice(0, 4).replace(/\w/g, "$&$&") : text.slice(0, 7);
  const [first, second, third] = (text.match(/\d*\.?\d+/g) ?? []).map(Number);
  if (third === undefined || /^oklab|^rgb.*%|var\(|calc\(|turn|rad/.test(text)) return colour;
  const channels = text.startsWith("rgb")
    ? [first, second, third]
    : text.startsWith("oklch")
    ? fromOklch(first > 1 ? first / 100 : first, second, third)
    : fromHsl(first, second / 100, third / 100);
  return `#${channels.map((channel) => Math.round(channel).toString(16).padStart(2, "0")).join("")}`;
}

function fromHsl(hue: number, saturation: number, lightness: number): number[] {
  const chroma = saturation * Math.min(lightness, 1 - lightness);
  return [0, 8, 4].map((shift) => {
    const sector = (shift + hue / 30) % 12;
    return 255 * (lightness - chroma * Math.max(-1, Math.min(sector - 3, 9 - sector, 1)));
  });
}

/** By the matrices of CSS Color 4. What lies outside sRGB is clipped to it. */
function fromOklch(lightness: number, chroma: number, hue: number): number[] {
  const [a, b] = [Math.cos, Math.sin].map((part) => chroma * part(hue * Math.PI / 180));
  const [long, medium, short] = [[0.39633778, 0.21580376], [-0.10556135, -0.06385417], [-0.08948418, -1.29148555]]
    .map(([byA, byB]) => (lightness + byA * a + byB * b) ** 3);
  return [
    4.07674166 * long - 3.30771159 * medium + 0.23096993 * short,
    -1.268438 * long + 2.6097574 * medium - 0.3413194 * short,
    -0.00419609 * long - 0.70341861 * medium + 1.7076147 * short,
  ].map((linear) => Math.max(0, Math.min(1, linear)))
    .map((linear) => 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055));
}
