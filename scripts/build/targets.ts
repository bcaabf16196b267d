/** The systems that plumb is compiled for, as Deno names them. */
export const TARGETS = [
  "x86_64-unknown-linux-gnu",
  "aarch64-unknown-linux-gnu",
  "x86_64-apple-darwin",
  "aarch64-apple-darwin",
  "x86_64-pc-windows-msvc",
  "aarch64-pc-windows-msvc",
];

/** Returns `name` if it is a target. */
export function checkTarget(name: string): string {
  if (!TARGETS.includes(name)) throw new Error(`"${name}" is not a target; choose one of ${TARGETS.join(", ")}`);
  return name;
}

export function isWindows(target: string): boolean {
  return target.includes("-windows-");
}

/** The path that an executable has on `target`. */
export function executablePath(path: string, target: string): string {
  return isWindows(target) && !path.endsWith(".exe") ? `${path}.exe` : path;
}
