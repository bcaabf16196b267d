import { shellRules } from "./bash/linking.ts";
import { cRules } from "./c/linking.ts";
import { csharpRules } from "./csharp/linking.ts";
import { goRules } from "./go/linking.ts";
import { jvmRules } from "./java/linking.ts";
import type { LinkContext, LinkRules } from "./linking.ts";
import type { Syntax } from "./parsing/syntax.ts";
import { phpRules } from "./php/linking.ts";
import { pythonRules } from "./python/linking.ts";
import { rubyRules } from "./ruby/linking.ts";
import { rustRules } from "./rust/linking.ts";
import { swiftRules } from "./swift/linking.ts";
import { typescriptRules } from "./typescript/linking.ts";

export interface LanguageSupport {
  syntax(): Promise<{ syntax: Syntax }>;
  /** Languages that share this function are linked together, and can import one another. */
  rules(context: LinkContext): LinkRules;
}

/** The languages that plumb parses, under the names that the snapshot gives them. */
export const LANGUAGES: ReadonlyMap<string, LanguageSupport> = new Map<string, LanguageSupport>([
  ["C", { syntax: () => import("./c/syntax.ts"), rules: cRules }],
  ["C++", { syntax: () => import("./c/syntax.ts"), rules: cRules }],
  ["C#", { syntax: () => import("./csharp/syntax.ts"), rules: csharpRules }],
  ["Go", { syntax: () => import("./go/syntax.ts"), rules: goRules }],
  ["Java", { syntax: () => import("./java/syntax.ts"), rules: jvmRules }],
  ["JavaScript", { syntax: () => import("./typescript/syntax.ts"), rules: typescriptRules }],
  ["Kotlin", { syntax: () => import("./kotlin/syntax.ts"), rules: jvmRules }],
  ["PHP", { syntax: () => import("./php/syntax.ts"), rules: phpRules }],
  ["Python", { syntax: () => import("./python/syntax.ts"), rules: pythonRules }],
  ["Ruby", { syntax: () => import("./ruby/syntax.ts"), rules: rubyRules }],
  ["Rust", { syntax: () => import("./rust/syntax.ts"), rules: rustRules }],
  ["Shell", { syntax: () => import("./bash/syntax.ts"), rules: shellRules }],
  ["Svelte", { syntax: () => import("./components/svelte.ts"), rules: typescriptRules }],
  ["Swift", { syntax: () => import("./swift/syntax.ts"), rules: swiftRules }],
  ["TypeScript", { syntax: () => import("./typescript/syntax.ts"), rules: typescriptRules }],
  ["Vue", { syntax: () => import("./components/vue.ts"), rules: typescriptRules }],
]);
