/** The files that a bundler loads for something other than an import by name: a worker, or all that match a pattern. */

import type { Expr } from "../expr.ts";
import { DEFAULT_EXPORT } from "../facts.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, lineOf, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expression, unquoted } from "./expressions.ts";

const WORKER = /(?:^|\.)(?:\w*Worker|serviceWorker\.register|addModule)$/;
const LAZY = /(?:^|\.)(?:lazy|dynamic|loadable|defineAsyncComponent)$/;
/** `/\.vue$/` and `/\.stories\.(js|tsx?)$/`. */
const FILE_ENDING = /^\/(?:\.[*+])?((?:\\\.[\w-]+)*)\\\.\(?(?:\?:)?([\w|?]+)\)?\$?\/i?$/;

/** Notes what a call with these arguments loads. */
export function readLoadedFiles(call: Node, callee: Expr, args: readonly Expr[], file: FactBuilder): void {
  const name = callee.is === "name" || callee.is === "member" ? callee.name : "";
  if (name === "URL") readWorker(call, args[0], file);
  else if (name === "glob" || name === "globEager") readGlob(call, file);
  else if (name === "context") readContext(call, args, file);
  else if (args[0]?.is === "concat" && field(call, "function")?.type === "import") {
    const specifier = args[0].parts.map((part) => part.is === "text" ? part.value : "*").join("").replace(/\*+/g, "*");
    // Bundlers ask for a folder and an extension.
    if (/^[.@~$][^*]*\/.*\.\w+$/.test(specifier)) file.importAt(call, { specifier, deferred: true, isPattern: true });
  }
}

function calleeOf(call: Node | null | undefined): string {
  return (field(call, "function") ?? field(call, "constructor"))?.text ?? "";
}

/** `new Worker(new URL("./crunch.js", import.meta.url))`. */
function readWorker(url: Node, path: Expr | undefined, file: FactBuilder): void {
  const isStarted = url.parent?.type === "arguments" && WORKER.test(calleeOf(url.parent.parent));
  if (!isStarted || path?.is !== "text" || parts(field(url, "arguments"))[1]?.text !== "import.meta.url") return;
  file.importAt(url, { specifier: /^\w/.test(path.value) ? `./${path.value}` : path.value, deferred: true });
}

function readGlob(call: Node, file: FactBuilder): void {
  if (!calleeOf(call).startsWith("import.meta.")) return;
  const [given] = parts(field(call, "arguments"));
  const patterns = (given?.type === "array" ? parts(given) : [given]).filter((it) => it?.type === "string");
  const excluded = patterns.map((it) => unquoted(it, file)).flatMap((it) => it[0] === "!" ? it.slice(1) : []);
  const deferred = !/globEager|\beager:\s*true/.test(file.text(call)) || undefined;
  for (const pattern of patterns) {
    const specifier = unquoted(pattern, file);
    if (specifier[0] !== "!") file.importAt(pattern, { specifier, deferred, isPattern: true, excluded });
  }
}

/** `require.context(folder, isDeep, filter)`, where the filter asks only for an ending. */
function readContext(call: Node, [folder, isDeep]: readonly Expr[], file: FactBuilder): void {
  if (calleeOf(call) !== "require.context" || folder?.is !== "text") return;
  const filter = parts(field(call, "arguments"))[2];
  const [, stem, endings] = (filter && FILE_ENDING.exec(file.text(filter))) ?? [];
  if (filter && !endings) return;
  const ending = endings?.replace(/(\w)\?/g, "{$1,}").replaceAll("|", ",");
  const name = ending ? `*${stem.replaceAll("\\", "")}.${endings.includes("|") ? `{${ending}}` : ending}` : "*";
  const below = isDeep?.is === "literal" && isDeep.value === "false" ? "" : "**/";
  file.importAt(call, { specifier: `${folder.value.replace(/\/$/, "")}/${below}${name}`, isPattern: true });
}

/** `() => import("./Page")` takes the default export, where a framework is given it in the place of a component. */
export function readComponentLoader(arrow: Node, file: FactBuilder): void {
  const body = field(arrow, "body"), place = arrow.parent;
  if (body?.type !== "call_expression" || field(body, "function")?.type !== "import" || !place) return;
  const keys = [place, place.parent?.parent].map((it) => it?.type === "pair" ? field(it, "key")!.text : "");
  const isComponent = place.type === "arguments"
    ? LAZY.test(calleeOf(place.parent))
    : /^(?:component|loadComponent)$/.test(keys[0]) || keys[1] === "components";
  if (isComponent) file.mention({ is: "member", of: expression(body, file), name: DEFAULT_EXPORT, line: lineOf(body) });
}
