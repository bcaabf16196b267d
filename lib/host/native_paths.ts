/**
 * Absolute paths as the operating system spells them. The pure core never sees one. Each function takes the `flavour`
 * of `node:path` last, so that the rules of Windows can be tested on any system.
 */

import native from "node:path";
import { InputError } from "../base/errors.ts";
import { isDeviceName } from "../base/paths.ts";

type Flavour = Pick<typeof native, "isAbsolute" | "relative" | "resolve" | "sep">;

/** Deno opens these only for a program that has every permission, which no part of plumb does. */
export const NOT_ON_A_DRIVE = "a network share or a device, which the sandbox cannot open";

/** Finds a part of a path that is empty, `.` or `..`, or that holds a NUL. */
const NO_PLAIN_NAME = /(?:^|\/)\.{0,2}(?:\/|$)|\0/;
/** A backslash separates, a colon names a drive or a stream, and a final dot or space is dropped, as from `.. `. */
const NO_NAME_ON_WINDOWS = /[\\:<>"|?*]|[. ]$/;

/** A native path with forward slashes. */
export function withForwardSlashes(path: string, flavour: Flavour = native): string {
  return path.replaceAll(flavour.sep, "/");
}

/** A native path in a message. */
export function quotedPath(path: string, flavour: Flavour = native): string {
  return JSON.stringify(withForwardSlashes(path, flavour));
}

/** `path` as a path inside `folder` (`""` for the folder itself), or undefined when it lies elsewhere. */
export function pathInside(folder: string, path: string, flavour: Flavour = native): string | undefined {
  const inner = withForwardSlashes(flavour.relative(plainPath(folder, flavour), plainPath(path, flavour)), flavour);
  return inner === ".." || inner.startsWith("../") || flavour.isAbsolute(inner) ? undefined : inner;
}

/** `path` without the `\\?\` that Windows puts before a long or a shared one, so that two spellings compare equal. */
export function plainPath(path: string, flavour: Flavour = native): string {
  if (!isWindows(flavour)) return path;
  return path.replace(/^[\\/]{2}[?.][\\/](?:(?=[a-z]:)|(UNC[\\/]))/i, (_, share) => share ? "\\\\" : "");
}

/** Whether an absolute path has a root that the sandbox can open. */
export function isOnDrive(path: string, flavour: Flavour = native): boolean {
  return !isWindows(flavour) || /^[a-z]:/i.test(plainPath(path, flavour));
}

/** The absolute path for what a user typed, a path or a file URL. One that cannot be opened is an `InputError`. */
export function resolveTyped(from: string, typed: string, flavour: Flavour = native): string {
  // PowerShell hands on 'C:\my shop\' with a quotation mark in place of the last backslash.
  const text = isWindows(flavour) ? typed.replace(/"$/, "") : typed;
  const written = /^file:\/\//i.test(text) ? pathOfUrl(text, flavour) : text;
  if (written.includes("\0")) throw new InputError(`${JSON.stringify(typed)} is not a path; give one without a NUL`);
  const path = flavour.resolve(plainPath(from, flavour), plainPath(written, flavour));
  if (isOnDrive(path, flavour)) return path;
  throw new InputError(`${quotedPath(path, flavour)} is on ${NOT_ON_A_DRIVE}; use a copy on a local drive`);
}

/** A target such as `C:\shop\src\app.ts::main` from `root`, if it is absolute and lies there. Other text as it is. */
export function targetFromRoot(root: string, target: string, flavour: Flavour = native): string {
  const [place, ...names] = target.split("::");
  const inner = flavour.isAbsolute(place) ? pathInside(root, place, flavour) : undefined;
  return inner ? [inner, ...names].join("::") : target;
}

/** Whether a path of the core, joined to a folder, names just that entry below it. */
export function isInnerPath(path: string, flavour: Flavour = native): boolean {
  if (path === "") return true;
  return !NO_PLAIN_NAME.test(path) &&
    (!isWindows(flavour) || path.split("/").every((name) => isPlainName(name, flavour)));
}

/** Whether the system takes `name` for the name of an entry and nothing else. */
export function isPlainName(name: string, flavour: Flavour = native): boolean {
  if (name === "" || name === "." || name === ".." || name.includes("\0")) return false;
  return !isWindows(flavour) || !(NO_NAME_ON_WINDOWS.test(name) || isDeviceName(name));
}

function isWindows({ sep }: Flavour): boolean {
  return sep === "\\";
}

/** Deno's `fileURLToPath` follows the system that it runs on, whatever it is told. */
function pathOfUrl(text: string, flavour: Flavour): string {
  try {
    const url = new URL(text), path = decodeURIComponent(url.pathname);
    if (isWindows(flavour)) return url.host ? `//${url.host}${path}` : path.replace(/^\/(?=[a-z]:)/i, "");
    if (url.host === "") return path;
  } catch (error) {
    if (!(error instanceof TypeError || error instanceof URIError)) throw error;
  }
  throw new InputError(`${JSON.stringify(text)} is not the URL of a local file; give its path`);
}
