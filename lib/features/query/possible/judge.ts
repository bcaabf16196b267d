/** Weighs whether a place that spells a symbol's name can mean that symbol. Undefined is no. */

import { once } from "../../../base/collections.ts";
import { folderOf } from "../../../base/paths.ts";
import type { WordForm } from "../../../facts/words/format.ts";
import { isCallableKind, isTypeKind } from "../../../languages/facts.ts";
import { LANGUAGES } from "../../../languages/table.ts";
import type { CodeSymbol, Doubt, Graph, LooseWord, UnresolvedCall } from "../../../link/graph.ts";
import { pointerOf } from "../lookup.ts";
import { isProse, type Likelihood, type Reason, reasonFor } from "./reference.ts";
import { calledName, isDistinctive, type Spelling } from "./spellings.ts";

export interface Verdict {
  reason: Reason;
  likelihood: Likelihood;
}

/** The families in which a bare name is never a member. */
const NEEDS_RECEIVER = new Set(["go", "javascript", "php", "python", "rust"]);
/** Those in which a module is a value, so that any receiver may be one. */
const HAS_MODULE_VALUES = new Set(["javascript", "python"]);
/** Those in which nothing outside a file reaches what is private to it. */
const PRIVATE_TO_FILE = new Set(["jvm", "swift"]);
/** Every language can call into this one. */
const FOREIGN_INTERFACE = "c";

/** The forms in which a plain word reads as a name, and not as English or a part of a path. */
const NAMING_FORMS: ReadonlySet<WordForm> = new Set(["member", "call", "quoted"]);

export function familyOf({ snapshot }: Graph, path: string): string | undefined {
  return LANGUAGES.get(snapshot.files.get(path)!.language ?? "")?.family.name;
}

export class Judge {
  readonly family: string;
  readonly #isMember: boolean;
  /** A field or property, whose name may also be a key of JSON or a column. */
  readonly #isData: boolean;
  readonly #isDistinctive: boolean;

  constructor(private readonly graph: Graph, private readonly symbol: CodeSymbol) {
    const { kind, owner, isLocal, path } = symbol;
    this.family = familyOf(graph, path)!;
    this.#isData = kind === "field" || kind === "property";
    this.#isMember = this.#isData || kind === "method" ||
      kind !== "constructor" && !isLocal && owner !== undefined && owner.kind !== "namespace";
    this.#isDistinctive = isDistinctive(calledName(symbol));
  }

  /** Whether it is handed on as a value, and so may be found in some object under its name. */
  readonly #escapes = once(() => this.graph.usesOf(this.symbol).some(({ kind }) => kind === "callback"));

  /** Prose that has a name of several definitions says nothing of one of them. */
  readonly #isOnlyOne = once(() =>
    this.graph.symbolsNamed(this.symbol.name).every((it) => pointerOf(it) === pointerOf(this.symbol))
  );

  /** Of a name in code that the linker could not settle. */
  code(place: UnresolvedCall, doubt: Doubt, reason: Reason = doubt): Verdict | undefined {
    if (familyOf(this.graph, place.path) !== this.family) return this.#foreign(place, doubt);
    const likelihood = this.#isVisibleAt(place) ? this.#fit(doubt, reason === "unresolved call") : undefined;
    if (!likelihood) return undefined;
    const isHidden = this.symbol.visibility === "private" && place.path !== this.symbol.path;
    return { reason, likelihood: isHidden ? "remote" : likelihood };
  }

  /** Of a word that the linker did not see. */
  word(word: LooseWord, spelling: Spelling): Verdict | undefined {
    const file = this.graph.snapshot.files.get(word.path)!, reason = reasonFor(word, file);
    if (spelling.isMarkup && reason !== "template") return undefined;
    const family = familyOf(this.graph, word.path);
    const isScript = family === "shell" && this.family !== "shell";
    if (reason === "unlinked code" && !isScript) return this.#looseCode(word, spelling);
    if (spelling.isQualified) return { reason, likelihood: isProse(reason) ? "prose" : "likely" };
    const isForeign = family !== undefined && family !== this.family && !isScript && reason !== "template";
    const likelihood = isDistinctive(spelling.word)
      ? this.#distinctiveWord(word, reason, isForeign)
      : isForeign
      ? undefined
      : this.#plainWord(word, reason);
    if (!likelihood || this.symbol.isLocal && !this.#isInScope(word)) return undefined;
    return { reason: reason === "unlinked code" ? "string" : reason, likelihood };
  }

  #foreign({ path }: UnresolvedCall, doubt: Doubt): Verdict | undefined {
    const isCallable = this.family === FOREIGN_INTERFACE && isCallableKind(this.symbol.kind);
    const isShared = this.#isData && doubt !== "unbound name" && familyOf(this.graph, path) !== "shell";
    return this.#isDistinctive && (isShared || isCallable)
      ? { reason: "other language", likelihood: "remote" }
      : undefined;
  }

  #isVisibleAt(place: UnresolvedCall): boolean {
    const { path, name, visibility, isLocal } = this.symbol;
    if (isLocal) return this.#isInScope(place) || this.#escapes();
    if (place.path === path) return true;
    if (this.family === "go") return visibility === "public" || folderOf(place.path) === folderOf(path);
    return !name.startsWith("#") && !(visibility === "private" && PRIVATE_TO_FILE.has(this.family));
  }

  #isInScope({ path, line }: { path: string; line: number }): boolean {
    const { start, end } = this.symbol.owner ?? { start: 1, end: Infinity };
    return path === this.symbol.path && start <= line && line <= end;
  }

  /** How well the way in which a name is used suits the kind of the symbol. */
  #fit(doubt: Doubt, isCall: boolean): Likelihood | undefined {
    const sure = this.#isDistinctive ? "likely" : "plausible";
    switch (doubt) {
      case "unbound name":
        return this.symbol.isLocal || this.#isMember && NEEDS_RECEIVER.has(this.family) ? undefined : sure;
      case "key":
        if (!this.#isDistinctive) return this.#isData ? "remote" : undefined;
        return isCallableKind(this.symbol.kind) || isTypeKind(this.symbol.kind) ? "remote" : "plausible";
      case "outside receiver":
        return this.#isDistinctive ? "plausible" : this.#isData ? "remote" : undefined;
      case "unknown receiver":
        if (this.#isMember) return isCall && this.symbol.kind === "field" ? "plausible" : sure;
        if (this.#isDistinctive) return "plausible";
        return this.#escapes() || !NEEDS_RECEIVER.has(this.family) || this.#isInModuleValue() ? "remote" : undefined;
    }
  }

  /** A namespace, or a module that is loaded at run time, can be the receiver that is not known. */
  #isInModuleValue(): boolean {
    const { owner, path } = this.symbol;
    return HAS_MODULE_VALUES.has(this.family) &&
      (owner !== undefined || this.graph.importsOf(path).some(({ deferred }) => deferred));
  }

  /** A bare word in code may be a key as well as a name. */
  #looseCode({ path, line, form }: LooseWord, { word: name }: Spelling): Verdict | undefined {
    const place = { path, line, name };
    if (form === "member") return this.code(place, "unknown receiver", "unlinked code");
    return this.code(place, "unbound name", "unlinked code") ?? this.code(place, "key", "unlinked code");
  }

  #distinctiveWord({ form }: LooseWord, reason: Reason, isForeign: boolean): Likelihood | undefined {
    if (isProse(reason)) return this.#isOnlyOne() ? "prose" : undefined;
    if (isForeign || reason === "data" || form === "segment") return "remote";
    if (reason === "template" || reason === "unparsed code") return "likely";
    return NAMING_FORMS.has(form) ? "plausible" : "remote";
  }

  #plainWord({ form }: LooseWord, reason: Reason): Likelihood | undefined {
    const isNamed = form === "call" ? !this.#isData : NAMING_FORMS.has(form);
    // `Box.open` names the type too.
    const isQualifier = form === "qualifier" && isTypeKind(this.symbol.kind);
    switch (reason) {
      case "comment":
      case "doc":
        return (isNamed || isQualifier) && this.#isOnlyOne() ? "prose" : undefined;
      case "template":
      case "unparsed code":
        if (form === "member") return this.#isMember ? "plausible" : "remote";
        return form === "segment" ? undefined : "remote";
      case "data":
        return undefined;
      default:
        return isNamed || isQualifier ? "remote" : undefined;
    }
  }
}
