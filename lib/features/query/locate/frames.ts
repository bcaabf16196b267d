/** The frames of the stack traces in a text. */

export interface Frame {
  /** As written, so usually on another machine. */
  path: string;
  line?: number;
  /** The function, without what it is a member of. */
  name?: string;
}

const LONGEST_FRAME = 500;
/** Routers name folders `[id]` and `(group)`. */
const FILE = String.raw`(?<path>(?:[\w@$~./\\+-]|(?<=[/\\])[[(]{1,2}[\w.-]{1,60}[\])]{1,2}){1,300}\.[a-z]{1,6})`;
const FORMS = [
  // Python, and IPython
  /File "(?<path>[^"]+)", line (?<line>\d+)(?:, in (?<name>\w+))?/,
  /^(?<path>\S+\.py) in (?<name>\w+)\(/,
  // The JVM, where the package gives the folders
  /\bat (?:\S+\/)?(?<folders>(?:\w+\.)*)[\w$]+\.(?<name>[\w$<>]+)\((?<path>[\w$]+\.\w+):(?<line>\d+)\)/,
  // JavaScript and .NET
  new RegExp(
    String.raw`\bat (?:\w+ )?(?:\S*\.)?(?<name>[\w$]+)(?: \(|\(.*\) in )(?:\S*:)?${FILE}:(?:line )?(?<line>\d+)`,
  ),
  // All others, with the name that Ruby and pytest add
  new RegExp(
    String.raw`(?<![\w@$~./\\-])${FILE}(?::|\(|#L| on line )(?<line>\d+)(?:[:,] ?in [\`']?(?:\S*[#.])?(?<name>\w+))?`,
  ),
];

export function frameIn(text: string): Frame | undefined {
  for (const form of FORMS) {
    const { folders = "", path, line, name } = form.exec(text.slice(0, LONGEST_FRAME))?.groups ?? {};
    if (!path) continue;
    return { path: folders.replaceAll(".", "/") + path.replaceAll("\\", "/"), line: Number(line) || undefined, name };
  }
}

/** The innermost first. Python alone prints that last. */
export function framesIn(lines: readonly string[]): Frame[] {
  const frames = lines.flatMap((line) => frameIn(line) ?? []);
  return frames.some(({ path }) => path.endsWith(".py")) ? frames.reverse() : frames;
}
