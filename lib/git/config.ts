import { linesOf } from "../base/text.ts";

/** The settings of a repository that bear on reading it. */
export interface GitConfig {
  ignoreCase: boolean;
  /** The length of an object id: 20 for SHA-1, 32 for SHA-256. */
  hashBytes: number;
}

/** Reads the text of `.git/config`. Includes are not followed: they may lead anywhere on the disk. */
export function parseGitConfig(text: string): GitConfig {
  const values = new Map<string, string>();
  let section = "";
  for (const line of linesOf(text.toLowerCase())) {
    const [, header, setting] = /^(?:\[([^\]]*)\])?([^#;]*)/.exec(line.trim())!;
    section = header ?? section;
    const [key, value = "true"] = setting.split("=");
    values.set(`${section}.${key.trim()}`, value.replaceAll('"', "").trim());
  }
  return {
    ignoreCase: ["true", "yes", "on", "1"].includes(values.get("core.ignorecase") ?? ""),
    hashBytes: values.get("extensions.objectformat") === "sha256" ? 32 : 20,
  };
}
