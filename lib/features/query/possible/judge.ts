/** Weighs whether a place that spells a symbol's name can mean that symbol. Undefined is no. */

import { memoize, once } from "../../../base/collections.ts";
import { folderOf } from "../../../base/paths.ts";
import type { WordForm } from "../../../facts/words/format.ts";
import { isCallableKind, isTypeKind } from "../../../languages/facts.ts";
import type { CodeSymbol, Doubt, Graph, LooseWord, UnresolvedCall } from "../../../link/graph.ts";
import { pointerOf } from "../lookup.ts";
import { familyOf, type FamilyTraits } from "./families.ts";
import { isProse, type Likelihood, type Reason, reasonFor } from "./reference.ts";
import { calledName, isDistinctive, type Spelling, stemOf } from "./spellings.ts";

export interface Verdict {
  reason: Reason;
  likelihood: Likelihood;
}

/** The forms in which a plain word reads as a name, and not as English or a part of a path. */
const NAMING_FORMS: ReadonlySet<WordForm> = new Set(["member", "call", "quoted"]);
/** A plain word that stands loose on no more lines than this is not noise. */
const RARE = 10;

export interface Search {
  /** Nothing else refers to the target, so a place is left out only if it cannot mean it. */
  isLastResort?: boolean;
}

export class Judge {
  readonly family: FamilyTraits;
  readonly #isMember: boolean;
  /** A field or property, whose name may also be a key of JSON or a column. */
  readonly #isData: boolean;
  readonly #isDistinctive: boolean;

  constructor(private readonly graph: Graph, private readonly symbol: CodeSymbol, private readonly search: Search) {
    const { kind, owner, isLocal, path } = symbol;
    this.family = this.#familyAt(path);
    this.#isData = kind === "field" || kind === "property";
    this.#isMember = this.#isData || kind === "method" ||
      kind !== "constructor" && !isLocal && owner !== undefined && owner.kind !== "namespace";
    this.#isDistinctive = isDistinctive(calledName(symbol));
  }

  /** Whether it may be found in some object under its name: it is handed on as a value, or written into one. */
  readonly #escapes = once(() => {
    const { graph, symbol } = this;
    return graph.usesOf(symbol).some(({ kind }) => kind === "callback") ||
      symbol.isLocal === true && graph.callsTo(symbol).every(({ path }) => path !== symbol.path);
  });

  /** Prose that has a name of several definitions says nothing of one of them. */
  readonly #isOnlyOne = once(() =>
    this.graph.symbolsNamed(this.symbol.name).every((it) => pointerOf(it) === pointerOf(this.symbol))
  );

  readonly #isRare = memoize((word: string) => this.graph.wordsNamed(word).length <= RARE);

  /** The files with a string that spells the name of the symbol's module. */
  readonly #namersOfModule = once(() =>
    new Set(this.graph.wordsNamed(stemOf(this.symbol.path)).flatMap((it) => it.sort === "string" ? it.path : []))
  );

  /** For a place that can mean the symbol, though its name is too common to think so. */
  get #unlikely(): Likelihood | undefined {
    return this.search.isLastResort ? "remote" : undefined;
  }

  /** Of a name in code that the linker could not settle. */
  code(place: UnresolvedCall, doubt: Doubt, reason: Reason = doubt): Verdict | undefined {
    if (this.#familyAt(place.path) !== this.family) return this.#foreign(place, doubt);
    const likelihood = this.#isVisibleAt(place) ? this.#fit(place, doubt, reason === "unresolved call") : undefined;
    if (!likelihood) return undefined;
    const isHidden = this.symbol.visibility === "private" && place.path !== this.symbol.path;
    return { reason, likelihood: isHidden ? "remote" : likelihood };
  }

  /** Of a word that the linker did not see. */
  word(word: LooseWord, spelling: Spelling): Verdict | undefined {
    const reason = reasonFor(word, this.graph.snapshot.files.get(word.path)!);
    if (spelling.isMarkup && reason !== "template" || this.symbol.name.startsWith("#")) return undefined;
    const family = word.sort === "text" ? undefined : this.#familyAt(word.path);
    const isScript = family?.isScript && !this.family.isScript;
    if (reason === "unlinked code" && !isScript) return this.#looseCode(word, spelling);
    if (spelling.isQualified) return { reason, likelihood: isProse(reason) ? "prose" : "likely" };
    const isForeign = family !== undefined && family !== this.family && !isScript && reason !== "template";
    const likelihood = isDistinctive(spelling.word)
      ? this.#distinctiveWord(word, reason, isForeign)
      : isForeign
      ? isProse(reason) ? undefined : this.#unlikely
      : this.#plainWord(word, reason) ?? this.#strayWord(word, spelling, reason);
    const isInReach = !this.symbol.isLocal || this.#isInScope(word) || reason === "template" && this.#escapes();
    if (!likelihood || !isInReach) return undefined;
    return { reason: reason === "unlinked code" ? "string" : reason, likelihood };
  }

  #familyAt(path: string): FamilyTraits {
    return familyOf(this.graph.snapshot.files.get(path)!.language!);
  }

  #foreign({ path }: UnresolvedCall, doubt: Doubt): Verdict | undefined {
    const isCallable = this.family.isForeignInterface && isCallableKind(this.symbol.kind);
    const isShared = this.#isData && doubt !== "unbound name" && !this.#familyAt(path).isScript;
    const likelihood = this.#isDistinctive ? "remote" : this.#unlikely;
    return likelihood && (isShared || isCallable) ? { reason: "other language", likelihood } : undefined;
  }

  #isVisibleAt(place: UnresolvedCall): boolean {
    const { path, name, visibility, isLocal } = this.symbol;
    if (isLocal) return this.#isInScope(place) || this.#escapes();
    if (place.path === path) return true;
    if (this.family.hides === "all in its folder") {
      return visibility === "public" || folderOf(place.path) === folderOf(path);
    }
    return !name.startsWith("#") && !(visibility === "private" && this.family.hides === "private in its file");
  }

  /** A plain word is a key or a string in many files. It counts in those that know of the symbol's file. */
  #isNear(path: string): boolean {
    const { path: home, owner } = this.symbol;
    return path === home || this.graph.filesReferredToIn(path).some((it) => it === home || it === owner?.path);
  }

  #isInScope({ path, line }: { path: string; line: number }): boolean {
    const { start, end } = this.symbol.owner ?? { start: 1, end: Infinity };
    return path === this.symbol.path && start <= line && line <= end;
  }

  /** How well the way in which a name is used suits the kind of the symbol. */
  #fit({ path }: UnresolvedCall, doubt: Doubt, isCall: boolean): Likelihood | undefined {
    const { kind } = this.symbol, sure = this.#isDistinctive ? "likely" : "plausible";
    switch (doubt) {
      case "unbound name":
        return this.symbol.isLocal || this.#isMember && this.family.needsReceiver ? undefined : sure;
      case "key":
        if (this.#isDistinctive) return isCallableKind(kind) || isTypeKind(kind) ? "remote" : "plausible";
        return (this.#isData || kind === "constant") && this.#isNear(path) ? "remote" : this.#unlikely;
      case "outside receiver":
        if (this.#isDistinctive) return "plausible";
        if (this.#isData || this.#isLoadedByNameIn(path)) return "remote";
        return this.#isMember ? this.#unlikely : undefined;
      case "unknown receiver":
        if (this.#isMember) return isCall && kind === "field" ? "plausible" : sure;
        if (this.#isDistinctive) return "plausible";
        if (this.#escapes() || !this.family.needsReceiver || this.#isInModuleValue(path)) return "remote";
        return this.family.hasModuleValues && this.graph.importsOf(this.symbol.path).length > 0
          ? this.#unlikely
          : undefined;
    }
  }

  /** A namespace, or a module that is loaded at run time, can be the receiver that is not known. */
  #isInModuleValue(usedIn: string): boolean {
    const { owner, path } = this.symbol;
    return this.family.hasModuleValues === true && (owner !== undefined ||
      this.graph.importsOf(path).some(({ deferred }) => deferred) || this.#isLoadedByNameIn(usedIn));
  }

  #isLoadedByNameIn(path: string): boolean {
    return this.family.hasModuleValues === true && !this.#isMember && this.#namersOfModule().has(path) &&
      this.graph.importsFrom(path).every(({ to }) => to !== this.symbol.path);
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

  #plainWord({ path, form }: LooseWord, reason: Reason): Likelihood | undefined {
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
      case "string":
        return (isNamed || isQualifier) && this.#isNear(path) ? "remote" : undefined;
      default:
        return isNamed || isQualifier ? "remote" : undefined;
    }
  }

  /** Of a plain word that nothing around it ties to the symbol. */
  #strayWord({ form }: LooseWord, { word }: Spelling, reason: Reason): Likelihood | undefined {
    if (isProse(reason)) return undefined;
    const isName = form === "member"
      ? this.#isMember || isTypeKind(this.symbol.kind)
      : form !== "phrase" && form !== "segment";
    return isName && this.#isRare(word) ? "remote" : this.#unlikely;
  }
}
