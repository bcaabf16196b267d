/**
 * Light type inference: works out what an expression is from scopes, imports, constructors, annotations and declared
 * results. Where those do not say, the answer is unknown; a name alone never decides.
 *
 * An evaluator remembers what it has worked out, and would not record those reads again. So each serves one piece of work.
 */

import { firstOf } from "../base/collections.ts";
import type { Expr, ExprOf } from "../languages/expr.ts";
import { isCallableKind, isTypeKind } from "../languages/facts.ts";
import { elementOf, itemOf, iterated, keyOf, unwrapped } from "./collections.ts";
import { FileValues } from "./file_values.ts";
import { Invocations } from "./invocations.ts";
import { Members } from "./members.ts";
import { Memo } from "./memo.ts";
import { MethodLookup } from "./method_lookup.ts";
import { Names } from "./names.ts";
import { OpenTypes } from "./open_types.ts";
import { choiceAmong, marked, memberOfOptional } from "./optionals.ts";
import type { OutlineIndex } from "./outline_index.ts";
import { Overloads } from "./overloads.ts";
import { memberOfSort } from "./sorts.ts";
import type { LinkedSymbol, Unit } from "./units.ts";
import {
  external,
  type Instance,
  instanceOf,
  mapOptions,
  NO_VALUES,
  NOT_KNOWN,
  outsideInstance,
  PRIMITIVE,
  type Site,
  siteOf,
  union,
  type Value,
  type ValueOf,
} from "./values.ts";

export class Evaluator {
  readonly names: Names;
  readonly members: Members;
  readonly invocations: Invocations;
  readonly openTypes = new OpenTypes(this);
  readonly overloads: Overloads = new Overloads(this);
  readonly methods: MethodLookup = new MethodLookup(this);
  readonly #held = new Memo<LinkedSymbol, Value>(NOT_KNOWN);
  readonly #files = new Map<Unit, FileValues>();
  readonly #entered = new Memo<Expr, Value>(NOT_KNOWN);
  readonly #throughAlias = new Memo<LinkedSymbol, Value | undefined>(undefined);

  constructor(readonly index: OutlineIndex) {
    this.names = new Names(index, this);
    this.members = new Members(index, (expr, site) => this.type(expr, site), (symbol) => this.#twinsOf(symbol));
    this.invocations = new Invocations(this);
  }

  knownIn(unit: Unit): FileValues {
    let known = this.#files.get(unit);
    if (!known) this.#files.set(unit, known = new FileValues());
    return known;
  }

  /** What `expr` evaluates to. */
  value(expr: Expr, site: Site): Value {
    return this.content(this.denote(expr, site));
  }

  /** Like `value`, but a variable or field is given as that symbol, and not as what it holds. */
  denote(expr: Expr, site: Site): Value {
    const { unit } = site;
    const operand = (of: Expr) => this.underlying(this.value(of, site));
    switch (expr.is) {
      case "name":
        if (expr.local === undefined && unit.rules.lookUp && !unit.rules.hasImplicitSelf) {
          return this.names.lookUp(site, expr.name, expr.sort);
        }
        if (expr.isRooted) return this.#lookUp(expr.name, { unit });
        if (expr.local === undefined && unit.rules.hasMethodLookup) return this.methods.name(expr, site);
        return expr.local === undefined ? this.#lookUp(expr.name, site) : this.#local(unit, expr.local);
      case "member": {
        const of = this.denote(expr.of, site);
        if (expr.sort) return memberOfSort(of, expr.name, expr.sort, this);
        return memberOfOptional(of, expr.name, site, this) ?? this.member(of, expr.name) ?? NOT_KNOWN;
      }
      case "self":
        return site.receiver?.self ?? this.#self(site);
      case "super":
        return this.#super(site);
      case "call":
        return this.knownIn(unit).results.remember(expr.index, () => this.invocations.ofCall(unit, expr.index));
      case "function":
        return { is: "function", index: expr.index, site };
      case "import":
        return this.names.module(unit, expr.index);
      case "parameter":
        return this.invocations.received(unit, expr);
      case "instance":
        return this.#orValue(this.type(expr.type, site), expr.value, site);
      case "element":
        return this.#element(expr, site);
      case "key":
        return mapOptions(operand(expr.of), keyOf);
      case "iterated":
        return mapOptions(operand(expr.of), (of) => iterated(this.members.collectionIn(of), unit.rules));
      case "entered":
        return this.invocations.entered(this.value(expr.of, site), unit);
      case "item":
        return this.#item(expr, site);
      case "either":
        return choiceAmong(expr.options.map((option) => this.value(option, site)), expr, site);
      case "list":
        return { is: "tuple", items: expr.items.map((item) => this.value(item, site)) };
      case "record":
        return { is: "record", fields: expr.fields, site, isType: false };
      case "generic":
        return this.#applied(this.denote(expr.of, site));
      case "text":
      case "concat":
      case "literal":
        return PRIMITIVE;
      default:
        return NOT_KNOWN;
    }
  }

  /** A value of the type `expr`. */
  type(expr: Expr, site: Site): Value {
    switch (expr.is) {
      case "name":
        return expr.local === undefined ? this.#instance(this.denote(expr, site)) : this.#localType(expr.local, site);
      case "member":
      case "import":
      case "call":
        return this.#instance(this.denote(expr, site));
      case "generic": {
        const [generic, args] = [this.denote(expr.of, site), expr.args.map((arg) => this.type(arg, site))];
        return unwrapped(generic, args, site.unit.rules) ?? this.#instance(generic, args);
      }
      case "typeof":
        return this.#typeOfValue(expr.of, site);
      case "result":
        return this.invocations.resultOf(this.type(expr.of, site), site.unit);
      case "argument":
        return this.invocations.expectedBy(site.unit, expr);
      case "annotated":
        return this.type(expr.type, site);
      case "either":
        return choiceAmong(expr.options.map((option) => this.type(option, site)), expr, site);
      case "collection":
        return { is: "collection", element: this.type(expr.element, site), key: expr.key && this.type(expr.key, site) };
      case "list":
        return { is: "tuple", items: expr.items.map((item) => this.type(item, site)) };
      case "record":
        return { is: "record", fields: expr.fields, site, isType: true };
      default:
        return this.denote(expr, site);
    }
  }

  /** What a variable, field or property holds. Anything else is its own content. */
  content(value: Value): Value {
    return mapOptions(value, (option) => {
      if (option.is !== "symbols") return option;
      const symbol = option.group.find(({ kind }) => kind !== "interface" && kind !== "type") ?? option.group[0];
      if (isTypeKind(symbol.kind) || isCallableKind(symbol.kind) || symbol.kind === "namespace") return option;
      return this.#heldBy(symbol, option);
    });
  }

  #heldBy(symbol: LinkedSymbol, { receiver }: ValueOf<"symbols">): Value {
    const { type, value } = symbol.definition;
    const site = siteOf(symbol, receiver);
    if (type) return this.#entered.enter(type, () => this.type(type, site));
    if (symbol.kind === "property" && value) return this.invocations.resultOf(this.denote(value, site), symbol.unit);
    const held = this.#held.remember(symbol, () => value ? this.value(value, siteOf(symbol)) : NOT_KNOWN);
    if (held.is !== "unknown" && held.is !== "primitive") return held;
    // A subclass that assigns a field again keeps the type that its base declares.
    const bases = receiver ? this.members.lineage(receiver.declarer).slice(1) : [];
    const inherited = receiver && this.members.find(bases, symbol.name, receiver.self, false);
    return inherited ? this.content(inherited) : held.is === "primitive" ? NOT_KNOWN : held;
  }

  /** The member `name` of a value; undefined when it has none that we know of. */
  member(of: Value, name: string): Value | undefined {
    switch (of.is) {
      case "symbols": {
        const own = this.members.findStatic(of.group, name);
        const held = own ? undefined : this.content(of);
        if (!held || held !== of) return own ?? this.member(held!, name);
        if (of.group[0].unit.rules.hasClassSide) return this.openTypes.outsideMember(of.group[0], name);
        return isTypeKind(of.group[0].kind) ? this.member(instanceOf(of.group[0]), name) : undefined;
      }
      case "instance":
        return this.#instanceMember(of, this.members.lineage(of), name);
      case "super":
        return this.#instanceMember(of.self, this.members.lineage(of.self).slice(1), name);
      case "module":
        return this.names.inNamespace(of.namespace, name);
      case "external":
        return external(of.name, of.name ? `.${name}` : name);
      case "collection":
        return { is: "builtin", of, name };
      case "tuple":
        return { is: "builtin", of: { is: "collection", element: union(of.items) }, name };
      case "record":
        return this.#field(of, name);
      case "union": {
        const found = of.options.flatMap((option) => this.member(option, name) ?? []);
        return found.length > 0 ? union(found) : undefined;
      }
      default:
        return of.is === "function" ? PRIMITIVE : of;
    }
  }

  #instanceMember(self: Instance, types: readonly Value[], name: string): Value | undefined {
    if (self.hidden?.includes(name)) return external(name);
    const found = this.members.find(types, name, self, false);
    if (found) return found;
    return firstOf(types, (type) => {
      if (type.is !== "instance") return this.member(type, name);
      const aliased = type.of.definition.type;
      const site = siteOf(type.of, { self, declarer: type });
      return aliased && this.#throughAlias.enter(type.of, () => this.member(this.type(aliased, site), name));
    });
  }

  #field({ fields, site, isType }: ValueOf<"record">, name: string): Value | undefined {
    const expr = fields.findLast(([key]) => key === name)?.[1];
    if (expr) return this.#entered.enter(expr, () => isType ? this.type(expr, site) : this.denote(expr, site));
    return firstOf(fields.toReversed(), ([key, spread]) => {
      if (key !== "...") return undefined;
      const found = this.#entered.enter(spread, () => this.member(this.value(spread, site), name) ?? NOT_KNOWN);
      return found.is === "unknown" ? undefined : found;
    });
  }

  /** What a named type stands for, when it is only another name for a list, a map or a function. */
  underlying(value: Value): Value {
    return mapOptions(value, (option) => {
      const aliased = option.is === "instance" ? option.of.definition.type : undefined;
      if (option.is !== "instance" || !aliased) return option;
      const site = siteOf(option.of, { self: option, declarer: option });
      return this.#entered.enter(aliased, () => this.underlying(this.type(aliased, site)));
    });
  }

  /** The type that the definition around `site` is, or is a member of. */
  enclosingType({ unit, within }: Site): LinkedSymbol | undefined {
    let symbol = unit.symbolAt(within);
    if (symbol && !isTypeKind(symbol.kind) && (isCallableKind(symbol.kind) || symbol.memberCount === 0)) {
      symbol = symbol.owner;
    }
    return symbol;
  }

  #self(site: Site): Value {
    const type = this.enclosingType(site);
    return type ? instanceOf(type) : NOT_KNOWN;
  }

  #super(site: Site): Value {
    const self = this.#self(site);
    return self.is === "instance" ? { is: "super", self } : NOT_KNOWN;
  }

  /** A name that is no local: a member of what encloses it, a name of the file, or else a built-in. */
  #lookUp(name: string, { unit, within }: Site): Value {
    if (unit.rules.hasClassSide) return this.openTypes.lookUp(name, { unit, within });
    for (let scope = unit.symbolAt(within); scope; scope = scope.owner) {
      const isOpen = scope.kind === "namespace" || (unit.rules.hasImplicitSelf && isTypeKind(scope.kind));
      const found = isOpen ? this.members.findStatic([scope], name) : undefined;
      if (found) return found;
    }
    if (unit.rules.lookUp) return this.names.lookUp({ unit, within }, name);
    const found = unit.rules.reopensTypes ? this.openTypes.atTopLevel(unit, name) : this.names.inFile(unit, name);
    return found ?? external(name);
  }

  #local(unit: Unit, index: number): Value {
    return this.knownIn(unit).locals.remember(index, () => {
      const local = unit.facts.locals[index];
      const site = { unit, within: local.within };
      if (local.type) return this.type(local.type, site);
      return union(local.values.map((value) => this.value(value, site)));
    });
  }

  /** A type parameter is its argument, where the receiver gives one, and else its bound. */
  #localType(index: number, { unit, receiver, typeArguments }: Site): Value {
    const given = typeArguments?.get(unit.facts.locals[index]);
    if (given) return given;
    const { typeParameter, type, within } = unit.facts.locals[index];
    const declaredBy = unit.symbolAt(within);
    const isOfReceiver = declaredBy === receiver?.declarer.of || declaredBy?.definition.owner !== undefined;
    const argument = typeParameter !== undefined && isOfReceiver ? receiver?.declarer.args[typeParameter] : undefined;
    if (argument && argument.is !== "unknown") return argument;
    return type ? this.#local(unit, index) : this.#instance(this.#local(unit, index));
  }

  /** An instance of what a name denotes, if that is a type. */
  #instance(denoted: Value, args = NO_VALUES): Value {
    return mapOptions(denoted, (option) => {
      if (option.is === "external") return outsideInstance(option.name);
      const whole = option.is === "module" ? this.names.wholeValue(option.namespace) : option;
      if (whole?.is !== "symbols") return NOT_KNOWN;
      const type = whole.group.find(({ kind }) => isTypeKind(kind) || kind === "function" || kind === "namespace");
      if (type) return instanceOf(type, args);
      const held = this.content(whole);
      return held === whole ? NOT_KNOWN : this.#instance(held, args);
    });
  }

  /** `typeof box` is the type of a value, and Python's `type[Box]` that of a class. */
  #typeOfValue(of: Expr, site: Site): Value {
    const value = of.is === "self" || of.is === "either" ? this.type(of, site) : this.value(of, site);
    if (of.is !== "self" && of.is !== "either") return value;
    return mapOptions(value, (it) => it.is === "instance" ? { is: "symbols", group: this.#twinsOf(it.of) } : NOT_KNOWN);
  }

  #orValue(typed: Value, value: Expr | undefined, site: Site): Value {
    return typed.is === "unknown" && value ? this.value(value, site) : typed;
  }

  /** Go's syntax does not tell `Map[int](x)` from `handlers[i](x)`. */
  #applied(generic: Value): Value {
    const held = this.underlying(this.content(generic));
    return held.is === "collection" ? held.element : generic;
  }

  #element({ of, key }: ExprOf<"element">, site: Site): Value {
    return mapOptions(this.underlying(this.value(of, site)), (option) => {
      // `Map[int]` in Go and `Box[int]` in Python apply a generic to types.
      if (option.is === "symbols") return option;
      const { indexMethod, optional } = site.unit.rules;
      if (optional && option.is === "collection" && option.key) return marked(option.element, true);
      if (indexMethod && option.is === "instance") {
        const method = this.member(option, indexMethod);
        return method ? this.invocations.resultOf(method, site.unit) : option;
      }
      if (key?.is === "literal") return itemOf(option, Number(key.value));
      return key?.is === "text" && option.is === "record"
        ? this.#field(option, key.value) ?? NOT_KNOWN
        : elementOf(option);
    });
  }

  #item({ of, position }: ExprOf<"item">, site: Site): Value {
    const whole = this.value(of, site);
    if (site.unit.rules.hasOptionalSecondResult && whole.is !== "tuple") {
      return position === 0 || whole.is === "external" ? whole : NOT_KNOWN;
    }
    return mapOptions(
      this.underlying(whole),
      (option) => option.is === "record" ? this.#field(option, `${position}`) ?? NOT_KNOWN : itemOf(option, position),
    );
  }

  /** Declarations of one name in one scope that merge: an interface with a class, a namespace with a function. */
  #twinsOf(symbol: LinkedSymbol): readonly LinkedSymbol[] {
    if (symbol.unit.rules.reopensTypes) return this.openTypes.partsOf(symbol);
    if (symbol.unit.rules.definitionOf) return [symbol];
    if (symbol.unit.rules.hasMethodLookup) return this.methods.partsOf(symbol);
    const { owner, name } = symbol;
    return (owner ? this.index.membersNamed([owner], name) : symbol.unit.defined(name)) ?? [symbol];
  }
}
