/** Image references: `registry.example/owner/name:tag@digest`. */

/** `${NAME:-default}`, as compose and Dockerfiles write it. */
const WITH_DEFAULT = /\$\{\w{1,100}:?-([^{}]{0,200})\}/g;

/** The reference as it reads when no variable is set. */
export function defaultImage(reference: string): string {
  return reference.replace(WITH_DEFAULT, "$1");
}

/** The name without its registry, and the version that its tag starts with: `18` of `18-alpine`. */
export function parseImage(reference: string): { name: string; version: string | undefined } {
  const segments = reference.split("@", 1)[0].split("/");
  const [last, tag = ""] = segments.pop()!.split(":");
  const owners = segments.filter((segment, i) => segment !== "library" && (i > 0 || !/[.:$]/.test(segment)));
  return { name: [...owners, last].join("/").toLowerCase(), version: /^v?(\d+(?:\.\d+)*)(?:[-_]|$)/.exec(tag)?.[1] };
}
