/** Lines of a file: 1-based, with both ends included. */
export interface Span {
  start: number;
  end: number;
}

/** The source lines that bear a fact out. */
export interface Cite extends Span {
  path: string;
  /** The bare name of a definition, which stands within those lines. */
  symbol?: string;
}

/** A value together with the place it was read from. */
export interface Cited<T> {
  value: T;
  cite: Cite;
}

/** Something that was skipped or only partly understood, and why. */
export interface Problem {
  path: string;
  line?: number;
  reason: string;
}

/** Whether two runs of lines have one in common. */
export function overlaps(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

/** Cites one line. */
export function citeLine(path: string, line: number): Cite {
  return { path, start: line, end: line };
}

/** `src/box.ts#L12-L20`. */
export function formatRange({ path, start, end }: Cite): string {
  return `${path}#L${start}-L${end}`;
}
