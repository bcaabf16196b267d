/** What the system's record of a file proves. Some file systems, mostly on Windows, leave fields of it out. */

import type { Stamp } from "../base/ports.ts";

type Info = Pick<Deno.FileInfo, "dev" | "ino" | "mode" | "size" | "mtime" | "ctime" | "birthtime">;

/** Any program can set the time of modification, so an entry without a time of change always counts as just changed. */
export function stampOf({ mode, ino, size, mtime, ctime }: Info): Stamp {
  const changedAt = ctime && ctime.getTime() > 0 ? ctime.getTime() : Infinity;
  return {
    mark: `${mode}:${ino}:${size}:${mtime?.getTime()}:${changedAt}`,
    changedAt,
    modifiedAt: mtime?.getTime(),
    size,
  };
}

/** A folder that nothing tells from its copies is a new one each time, so that no cache in it is believed. */
export function identityOf({ dev, ino, birthtime }: Info): string {
  return ino || birthtime?.getTime() ? `${dev}:${ino}:${birthtime?.getTime() ?? ""}` : crypto.randomUUID();
}
