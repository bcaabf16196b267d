/** Files that exist to hold credentials keep their names and lose every value, whatever it looks like. */

import { classOf } from "./names.ts";
import { type Format, SECRET_POLICY, type SecretRange } from "./secret_policy.ts";

const KIND = "credential-file";
const QUOTED =
  /"(?<double>(?:[^"\\]|\\[^])*)"(?=[,;}]?\r?$|[ \t]+(?:#.*)?\r?$)|'(?<single>[^']*)'(?=\r?$|[ \t]+(?:#.*)?\r?$)/;
const NAME =
  /(?:[#;]+[ \t]*(?=(?:export )?[\w.]+ ?=))?(?:export |- )?(?<name>"[^"\n]*"(?=[ \t]*[:=])|[\w@/:.[\]-]+(?=[ \t]*=(?!=?\r?$))|[A-Za-z_][\w.-]{0,40}(?=[ \t]*=\r?$)|:?[\w.-]+(?=:\s))/;
/** A name and its value; or a comment, a heading or brackets; or else a line that belongs to the value above. */
const ENTRY = new RegExp(
  `^[ \\t\\ufeff]*(?:${NAME.source}[ \\t]*[:=][ \\t]*(?:${QUOTED.source}|(?<bare>.*))|[#;].*|\\[[\\w .\\"-]+\\]\\r?$|[-[\\]{},]+\\r?$|(?<rest>\\S.*))`,
  "dgm",
);
const OPENS_BLOCK = /^(?:[[{]|[|>][+-]?|&\w+|\{\},?|\[\],?)$/;
/** What says which thing a YAML file describes, and which the catalog reads. */
const DESCRIPTION = /^"?(?:apiVersion|kind|name|namespace|type)"?$/;
const NETRC_VALUE = /(?<!\S)(?:login|password|account)\s+(?<value>"(?:[^"\\\n]|\\.)*"(?!\S)|\S+)/dg;
/** PostgreSQL's password follows four fields, and Apache's one. */
const LAST_FIELD = /^(?!#)(?:(?:(?:[^:\\\n]|\\.)*:){4}|[^:\n]*:)(?<value>.+)/dgm;
const KEY_LINE = /^(?!-----.*-----\r?$)[ \t]*(?<value>\S.*)/dgm;
const CELL = /((?:"[^"]*")*[^,\r\n]*)(,|\r?\n|$)/g;
const KUBERNETES_DATA = /(?<=^(?:data|stringData):[ \t]*\r?\n)(?:(?:[ \t].*)?(?:\r?\n|$(?![^])))+/gm;

/** The values of a file that holds credentials, of the Kubernetes secrets in a YAML file, and of a table's passwords. */
export function credentialFileValues(
  text: string,
  path: string,
  { dialect, holdsTranslations }: Format,
): SecretRange[] {
  const { example, assignments, netrc, fields, whole } = SECRET_POLICY.credentialFiles;
  if (example.test(path) || holdsTranslations) return [];
  if (assignments.test(path)) return assignedValues(text, dialect === "yaml" ? DESCRIPTION : undefined);
  const pattern = netrc.test(path) ? NETRC_VALUE : fields.test(path) ? LAST_FIELD : whole.test(path) && KEY_LINE;
  if (pattern) return [...text.matchAll(pattern)].map((match) => rangeOf(match.indices!.groups!.value!));
  if (path.endsWith(".csv")) return columnValues(text);
  return dialect === "yaml" && text.includes("kind: Secret") ? kubernetesValues(text) : [];
}

function assignedValues(text: string, spared?: RegExp): SecretRange[] {
  return [...text.matchAll(ENTRY)].flatMap(({ groups, indices }) => {
    const part = ["double", "single", "bare", "rest"].find((group) => groups![group]);
    if (!part || spared?.test(groups!.name) || (part === "bare" && OPENS_BLOCK.test(groups!.bare.trim()))) return [];
    return rangeOf(indices!.groups![part]!);
  });
}

/** The cells of a table's columns that are headed with a telling name. */
function columnValues(text: string): SecretRange[] {
  const isTelling = text.split("\n", 1)[0].split(",").map((name) =>
    /^(?:password|credential)$/.test(classOf(name.replace(/^\W+|\W+$/g, "").replaceAll(" ", "_")) ?? "")
  );
  if (!isTelling.includes(true)) return [];
  const ranges: SecretRange[] = [];
  let column = 0, isHeader = true;
  for (const { 1: cell, 2: end, index } of text.matchAll(CELL)) {
    if (!isHeader && isTelling[column] && cell) ranges.push(rangeOf([index, index + cell.length]));
    column = end === "," ? column + 1 : 0;
    isHeader &&= end === ",";
  }
  return ranges;
}

function kubernetesValues(text: string): SecretRange[] {
  let next = 0;
  return text.split(/^(?=---)/m).flatMap((document) => {
    const start = next;
    next += document.length;
    if (!/^kind: Secret\b(?!\w)/m.test(document)) return [];
    return [...document.matchAll(KUBERNETES_DATA)].flatMap(({ 0: block, index }) =>
      assignedValues(block).filter(({ from, to }) => !/^\$?\{\{.*\}\}$|^\$\{\w+\}$/.test(block.slice(from, to)))
        .map(({ from, to }) => rangeOf([start + index + from, start + index + to]))
    );
  });
}

function rangeOf([from, to]: [number, number]): SecretRange {
  return { kind: KIND, from, to };
}
