import { labelled, readStatements, type Statement, withoutComments } from "../readers/statements.ts";
import type { CatalogFacts, Resource } from "../types.ts";

const COMMENT_OR_HEREDOC = /#.*|<<-?(?<mark>\w{1,40})\n[^]*?(?:\n[ \t]*\k<mark>(?!.)|$)/;

/** Reads the providers, modules and resources that a `.tf` file declares. */
export function catalog(path: string, text: string): CatalogFacts {
  const statements = readStatements(path, withoutComments(text, COMMENT_OR_HEREDOC));
  const inside = Map.groupBy(statements, ({ within }) => within.at(-1));
  const bodyOf = (head: Statement) => (inside.get(head) ?? []).map(({ text }) => text).join("\n");
  return {
    resources: statements.flatMap((statement) => resourceOf(statement, bodyOf(statement)) ?? []),
    tools: statements.flatMap(({ text, within, cite }) => {
      const version = within[0]?.text === "terraform" && labelled(text, "required_version");
      return version ? { name: "terraform", version, cite } : [];
    }),
  };
}

function resourceOf({ text, within, cite }: Statement, body: string): Resource | undefined {
  const [block, type, name] = text.match(/[\w-]+/g) ?? [];
  const base = { system: "Terraform", version: labelled(body, "version"), cite };
  if (block && within.at(-1)?.text === "required_providers") {
    return { ...base, kind: "provider", name: labelled(body, "source") ?? block, package: `terraform:${block}` };
  }
  if (within.length > 0 || !type) return undefined;
  if (block === "module") return { ...base, kind: "module", name: labelled(body, "source") ?? type };
  if (block !== "resource") return undefined;
  return { system: "Terraform", kind: type, name, package: `terraform:${type.split("_")[0]}`, cite };
}
