/**
 * Which files the default build takes. Go packages often define one name several times, for several platforms; plumb
 * links to the definition that `go build` takes on linux/amd64 with no tags.
 */

import { nameOf } from "../../base/paths.ts";

const DEFAULT_TAGS = /^(?:linux|amd64|unix|gc|cgo|go1\.\d+)$/;
const SYSTEMS =
  "aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9 solaris wasip1 windows zos";
const PROCESSORS = "386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x sparc64 wasm";
const PLATFORM_SUFFIX = new RegExp(
  `(?:_(${SYSTEMS.replaceAll(" ", "|")}))?(?:_(${PROCESSORS.replaceAll(" ", "|")}))?(?:_test)?\\.go$`,
);

/** Whether the file's name and its `//go:build` line admit it. */
export function isInDefaultBuild(path: string, source: string): boolean {
  const [, ...platform] = PLATFORM_SUFFIX.exec(nameOf(path)) ?? [];
  if (platform.some((tag) => tag !== undefined && !DEFAULT_TAGS.test(tag))) return false;
  const header = source.slice(0, Math.max(0, source.search(/^package /m)));
  const constraint = /^\/\/go:build (.{1,1000})$/m.exec(header)?.[1];
  return constraint === undefined || holds(constraint.match(/[\w.]+|&&|\|\||[!()]/g) ?? []);
}

function holds(tokens: string[]): boolean {
  const take = (token: string) => tokens[0] === token && tokens.shift() !== undefined;
  function any(): boolean {
    let result = all();
    while (take("||")) result = all() || result;
    return result;
  }
  function all(): boolean {
    let result = one();
    while (take("&&")) result = one() && result;
    return result;
  }
  function one(): boolean {
    if (take("!")) return !one();
    if (!take("(")) return DEFAULT_TAGS.test(tokens.shift() ?? "");
    const result = any();
    take(")");
    return result;
  }
  return any();
}
