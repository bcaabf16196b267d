/** Lexical scopes while a file is read from top to bottom. They tie each name to its local, once all are declared. */

import type { ExprOf } from "../expr.ts";

export interface Scope {
  readonly parent?: Scope;
  /** The offset at which it closes. */
  readonly end: number;
  /** The innermost definition, function and type around it, by index. */
  readonly definition?: number;
  readonly function?: number;
  readonly type?: number;
  /** What is declared here is a local, not a definition. */
  readonly isLocal: boolean;
  /** `this` or `self` no longer means an instance of the enclosing type. */
  readonly hidesSelf: boolean;
  /** The ids of the nodes that are members of the definition that opened it. */
  readonly members?: ReadonlySet<number>;
  /** The offsets within it at which its names are not seen. */
  readonly except?: { from: number; until: number };
  names?: Map<string, Binding[]>;
}

interface Binding {
  /** Undefined where the name is declared to mean the global one. */
  local: number | undefined;
  visibleFrom: number;
  /** Set where a check narrows a variable's type for a stretch of code. */
  visibleUntil?: number;
}

/** A place where a name is used. */
export interface NameUse {
  name: ExprOf<"name">;
  scope: Scope;
  offset: number;
  /** It means a local of an outer function. */
  isCaptured?: boolean;
}

/** Lookups give up this far out, which keeps absurdly nested code linear. */
const DEEPEST_LOOKUP = 200;

export class Scopes {
  current: Scope = { end: Infinity, isLocal: false, hidesSelf: false };
  readonly #uses: NameUse[] = [];

  /** Leaves the scopes that close before `offset`. */
  advanceTo(offset: number): void {
    while (this.current.end <= offset) this.current = this.current.parent!;
  }

  open(end: number, changes: Partial<Scope>): void {
    const parent = this.current;
    this.current = {
      parent,
      end,
      definition: parent.definition,
      function: parent.function,
      type: parent.type,
      isLocal: parent.isLocal,
      hidesSelf: parent.hidesSelf,
      members: undefined,
      except: undefined,
      names: undefined,
      ...changes,
    };
  }

  bind(name: string, binding: Binding, scope = this.current): void {
    const names = scope.names ??= new Map();
    if (names.has(name)) names.get(name)!.push(binding);
    else names.set(name, [binding]);
  }

  /** The outermost scope of the function being read. */
  functionScope(): Scope {
    let scope = this.current;
    for (let depth = 0; depth < DEEPEST_LOOKUP; depth++) {
      if (!scope.parent?.isLocal || scope.parent.function !== scope.function) break;
      scope = scope.parent;
    }
    return scope;
  }

  /** The local that a name means here, among those that have been declared so far. */
  declared(name: string, offset: number): number | undefined {
    return bindingOf(name, this.current, offset)?.local;
  }

  use(name: ExprOf<"name">, offset: number): void {
    this.#uses.push({ name, scope: this.current, offset });
  }

  /** Sets `local` on every name that was used and has one, and gives those uses. */
  resolveUses(): NameUse[] {
    for (const use of this.#uses) {
      const found = bindingOf(use.name.name, use.scope, use.offset);
      if (found?.local === undefined) continue;
      use.name.local = found.local;
      use.isCaptured = found.scope.function !== use.scope.function;
    }
    return this.#uses.filter(({ name }) => name.local !== undefined);
  }
}

function bindingOf(name: string, from: Scope, offset: number): { local?: number; scope: Scope } | undefined {
  let scope: Scope | undefined = from;
  for (let depth = 0; scope && depth < DEEPEST_LOOKUP; depth++, scope = scope.parent) {
    if (scope.except && scope.except.from <= offset && offset < scope.except.until) continue;
    const binding = scope.names?.get(name)?.findLast(({ visibleFrom, visibleUntil = Infinity }) =>
      visibleFrom <= offset && offset < visibleUntil
    );
    if (binding) return { local: binding.local, scope };
  }
}
