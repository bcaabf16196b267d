/** The size in bytes beyond which only a window of a file is parsed, unless the user sets another. */
export const DEFAULT_LARGE_FILE = 1024 ** 2;
