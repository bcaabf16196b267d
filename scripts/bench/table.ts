import type { Cost } from "./measure.ts";

/** Rows as a Markdown table, of which the first is the head. */
export function table([head, ...body]: string[][]): string[] {
  const widths = head.map((title, column) => Math.max(title.length, ...body.map((row) => row[column].length)));
  return [head, widths.map((width) => "-".repeat(width)), ...body]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`);
}

export function timeOf({ seconds, processorSeconds }: Cost): string {
  const processor = processorSeconds === undefined ? "" : ` (CPU ${processorSeconds.toFixed(2)})`;
  return `${seconds.toFixed(seconds < 1 ? 3 : 2)} s${processor}`;
}

export function memoryOf(megabytes: number | undefined): string {
  return megabytes === undefined ? "" : `${Math.round(megabytes)} MB`;
}

/** Whether a figure keeps to its target. Blank where it could not be measured. */
export function verdict(figure: number | undefined, most: number): string {
  return figure === undefined ? "" : figure <= most ? "yes" : "NO";
}
