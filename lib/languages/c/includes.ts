/** Finds the file that an `#include` names, without the build's list of include folders. */

import { folderOf, foldersAbove, joinPath, withoutExtension } from "../../base/paths.ts";
import type { Import } from "../facts.ts";
import type { Inclusions } from "../inclusion.ts";
import type { Resolution } from "../linking.ts";

const CUSTOMARY_ROOTS = ["include", "inc", "src"];

/** The headers of ISO C, POSIX and the operating systems, by their first segment. Those of C++ have no extension. */
const STANDARD = new Set(
  `aio alloca arpa asm assert bits complex conio cpuid crtdbg ctype direct dirent dlfcn emmintrin endian err errno
  execinfo fcntl features fenv float fnmatch getopt glob grp iconv ifaddrs immintrin intrin inttypes io iso646 langinfo
  libgen limits linux locale mach mach-o machine malloc math memory net netdb netinet netinet6 paths poll process
  pthread pty pwd regex sched search semaphore setjmp share shellapi signal spawn stdalign stdarg stdatomic stdbool
  stddef stdint stdio stdlib stdnoreturn string strings sys syslog tchar termios tgmath threads time uchar unistd utime
  wchar wctype windows winsock2 ws2tcpip`.split(/\s+/),
);

export function resolveInclude(from: string, { specifier, isImplied }: Import, files: Inclusions): Resolution {
  if (isImplied) return { is: "opaque" };
  const isQuoted = !specifier.startsWith("<");
  const path = isQuoted ? specifier : specifier.slice(1, -1);
  const beside = isQuoted ? files.firstAmong([joinPath(folderOf(from), path)]) : undefined;
  if (beside) return beside;

  const name = withoutExtension(path.split("/")[0]);
  const isStandard = STANDARD.has(name) || /^[a-z_]+$/.test(path);
  const outside: Resolution = { is: "external", name, isStandard };
  const isTelling = isQuoted || path.includes("/");
  // `<time.h>` is not the `time.h` that happens to lie nearby.
  const roots = foldersAbove(from).flatMap((folder) =>
    isTelling ? [folder, ...CUSTOMARY_ROOTS.map((root) => joinPath(folder, root))] : joinPath(folder, "include")
  );
  const rooted = files.firstAmong(roots.map((root) => joinPath(root, path)).filter((it) => it !== from));
  if (rooted) return rooted;
  if (isStandard && !isQuoted) return outside;

  const elsewhere = files.endingIn(isTelling ? path : `include/${path}`).filter((it) => it !== from);
  if (elsewhere.length === 1) return files.firstAmong(elsewhere)!;
  const isOwn = isQuoted && !isStandard && (!path.includes("/") || path.startsWith(".") || files.hasFolder(name));
  return elsewhere.length > 1 || isOwn ? { is: "missing" } : outside;
}
