/** How plumb's part gets into one kind of file, and out again. */

/** What an editor gives for a file whose entry for plumb is not the one that `setup` writes. That is the user's. */
export const CUSTOM = Symbol("custom");

/**
 * `setup` keeps no record, so what `add` writes must tell `remove` what was there before: `remove(add(text))` is `text`.
 * Undefined stands for no file. Both throw a `MalformedError` for a text that they cannot safely change.
 */
export interface Editor {
  /** What is added, for the preview. */
  addition: string[];
  add(text: string | undefined): string | typeof CUSTOM;
  remove(text: string): string | undefined | typeof CUSTOM;
}

/** How a client starts the server. */
export interface Server {
  type?: "stdio";
  command: string;
  args: string[];
}

export const SERVER_NAME = "plumb";
