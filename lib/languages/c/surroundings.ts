/** What the place of a declaration gives it: its namespace, its access, its template parameters. */

import type { Definition, Visibility } from "../facts.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, lineOf, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { isHeader } from "./paths.ts";
import { qualify } from "./qualified.ts";

interface OpenNamespace {
  name: string;
  isAnonymous: boolean;
  end: number;
}

const INTERNAL_NAMESPACE = /(?:^|::)(?:details?|internal|impl)(?:::|$)/;
const DEEPEST_NAMESPACE = 50;

const ofFiles = new WeakMap<FactBuilder, Surroundings>();

export function surroundingsOf(file: FactBuilder): Surroundings {
  if (!ofFiles.has(file)) ofFiles.set(file, new Surroundings(file));
  return ofFiles.get(file)!;
}

class Surroundings {
  readonly #namespaces: OpenNamespace[] = [];
  /** The access in force in each class, by its index. */
  readonly access = new Map<number | undefined, Visibility>();
  /** The index of each function that is declared and not yet defined, by its qualified name and overload. */
  readonly prototypes = new Map<string, number>();

  constructor(private readonly file: FactBuilder) {}

  /** The names of an inline or anonymous namespace count as those of the one around it. */
  enterNamespace(node: Node): void {
    const outer = this.#around(node);
    if (this.#namespaces.length >= DEEPEST_NAMESPACE) return;
    const written = field(node, "name")?.text.replace(/\s/g, "");
    this.#namespaces.push({
      name: written && node.firstChild?.type !== "inline" ? qualify(outer?.name, written) : outer?.name ?? "",
      isAnonymous: !written || outer?.isAnonymous === true,
      end: node.endIndex,
    });
  }

  #around(node: Node): OpenNamespace | undefined {
    while (this.#namespaces.length > 0 && this.#namespaces.at(-1)!.end <= node.startIndex) this.#namespaces.pop();
    return this.#namespaces.at(-1);
  }

  namespaceOf(node: Node): string | undefined {
    return this.#around(node)?.name || undefined;
  }

  /** What every definition takes from where it stands. It starts at its `template` line. */
  placeOf(node: Node, isStatic = false): Pick<Definition, "package" | "visibility" | "start"> {
    const namespace = this.namespaceOf(node);
    const isLocal = (isStatic || this.#around(node)?.isAnonymous) && !isHeader(this.file.path);
    const outside = isLocal ? "private" : INTERNAL_NAMESPACE.test(namespace ?? "") ? "internal" : "public";
    const visibility = this.access.get(this.file.scope.definition) ?? outside;
    return { package: namespace, visibility, start: lineOf(templateAround(node) ?? node) };
  }

  /** Records a `using` or a forward declaration, which gives `name` in this namespace the meaning of `target`. */
  introduce(node: Node, name: string, target: string, isForward = false): void {
    const line = lineOf(node);
    const names = [{ imported: qualify(this.namespaceOf(node), name), local: "", line }];
    this.file.facts.imports.push({ specifier: target, line, names, isImplied: true, typeOnly: isForward || undefined });
  }
}

export function templateAround(node: Node): Node | undefined {
  const { parent } = node;
  return parent?.type === "template_declaration" ? parent : undefined;
}

/** Declares the parameters of the template that `node` is, in the scope that it has just opened. */
export function declareTemplateParameters(node: Node, file: FactBuilder): void {
  parts(field(templateAround(node), "parameters")).forEach((parameter, typeParameter) => {
    const name = field(parameter, "name") ?? field(parameter, "declarator") ?? parameter.firstNamedChild;
    if (name) file.declare(file.text(name), { typeParameter });
  });
}
