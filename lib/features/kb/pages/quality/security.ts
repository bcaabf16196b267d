/** `security.md`: what stands between a request and its handler, and what plumb's own guards found. */

import type { Codebase } from "../../../../analyses/codebase.ts";
import { authenticationSigns } from "../../../../analyses/practices/guards.ts";
import { INLINE, type Route, type Step } from "../../../../analyses/routes/types.ts";
import { SHELL_STATE } from "../../../../analyses/settings/accessors.ts";
import { formatRange } from "../../../../base/cite.ts";
import { distinctBy, once } from "../../../../base/collections.ts";
import { counted } from "../../../../base/text.ts";
import { namesSecret } from "../../../../facts/environment/secrecy.ts";
import { md } from "../../../../guard/markup.ts";
import { type Block, type Page, prose, type Row, type Section, section } from "../../page.ts";
import { labelOf, ROUTES_UNSEEN, titleOf } from "../routes.ts";
import type { PageSource } from "../source.ts";
import { commonestFirst, Evidence, fileCount } from "./evidence.ts";

/** The page on authentication, validation and secrets. */
export function securityPage(source: PageSource): Page {
  const { codebase } = source;
  const evidence = new Evidence(source);
  const routes = codebase.routes.filter(({ role }) => role === "product");
  return evidence.page({
    id: "security",
    title: "Security",
    description: "How product code authenticates, validates and handles secrets, and what was redacted or withheld.",
    related: [
      { id: "build-and-test", reason: "all environment variables" },
      { id: "errors", reason: "how refusals are raised" },
    ],
    sections: [
      section("Authentication", ...evidence.apis("authentication"), ...evidence.named("authentication")),
      ...routeSections(routes, codebase, evidence),
      section("Validation", ...evidence.apis("validation"), ...evidence.named("validation")),
      section("Secret handling", ...secretVariables(codebase, evidence), ...evidence.apis("cryptography")),
      section("Redactions", ...redactions(codebase, evidence)),
      section("Injection findings", ...injections(codebase, evidence)),
    ],
  });
}

function routeSections(routes: readonly Route[], codebase: Codebase, evidence: Evidence): Section[] {
  const passes = routes.flatMap(({ guards }) => distinctBy(guards, keyOf));
  const signsOf = once(() => authenticationSigns(codebase));
  const guards = commonestFirst(passes, keyOf).map(([guard, ...others]) => (
    { guard, routes: 1 + others.length, signs: signsOf()(guard) }
  ));
  const telling = new Set(guards.filter(({ signs }) => signs.length > 0).map(({ guard }) => keyOf(guard)));
  const { checked = [], open = [] } = Object.groupBy(
    routes,
    ({ guards }) => guards.some((guard) => telling.has(keyOf(guard))) ? "checked" : "open",
  );
  const rows = guards.map(({ guard, routes, signs }) => ({ guard: labelOf(guard), routes, signs, cite: guard.cite }));
  const total = `the ${counted(routes.length, "route")} found`;
  const bare = open.filter(({ guards }) => guards.length === 0).length;
  const some = md`A guard is whatever runs before a handler. Routes with one that shows \`signs\` of authentication: \
${checked.length} of ${total}. ${ROUTES_UNSEEN}`;
  const none = md`${open.length} of ${total}, ${bare} with no guard at all. \
Checks within a handler or around the whole server are not seen. ${ROUTES_UNSEEN}`;
  return [
    section(
      "Route guards",
      ...guards.length > 0 ? [prose(some), evidence.all("guards", rows)] : [],
      ...evidence.repetitive("routes_with_signs", checked.map(routeRow)),
    ),
    section(
      "Routes without a sign of authentication",
      ...open.length > 0 ? [prose(none), evidence.all("other_routes", open.map(routeRow))] : [],
    ),
  ];
}

/** A guard from outside is cited wherever it is named, and is the same guard in each place. */
function keyOf(guard: Step): string {
  return guard.symbol?.id ?? (guard.name === INLINE ? formatRange(guard.cite) : guard.name);
}

function routeRow(route: Route): Row {
  return { route: titleOf(route), guards: route.guards.map(labelOf), cite: route.cite };
}

function secretVariables({ env }: Codebase, evidence: Evidence): Block[] {
  const secrets = env.filter(({ name, isSample }) => !isSample && namesSecret(name) && !SHELL_STATE.test(name));
  const rows = secrets.map(({ name, places: [{ source, need, cite }] }) => ({ name, source, need, cite }));
  return [evidence.all("secret_variables", rows)];
}

/** Those of tests and examples are mostly made up, so they come apart from the rest. */
function redactions({ facts, snapshot }: Codebase, evidence: Evidence): Block[] {
  const found = [...facts].flatMap(([path, { secrets }]) =>
    secrets.map(({ kind, start, end }) => ({ kind, role: snapshot.files.get(path)!.role, cite: { path, start, end } }))
  );
  if (found.length === 0) return [];
  const { own = [], sample = [] } = Object.groupBy(
    found,
    ({ role }) => role === "test" || role === "example" ? "sample" : "own",
  );
  const total = `${counted(found.length, "value")} in ${counted(fileCount(found), "file")}`;
  return [
    prose(md`Redacted: ${total}, ${sample.length} of them in tests and examples.`),
    evidence.all("redactions", own),
    ...evidence.repetitive("redactions_in_tests_and_examples", sample),
  ];
}

function injections({ facts }: Codebase, evidence: Evidence): Block[] {
  const found = [...facts].flatMap(([path, { injections }]) =>
    injections.map(({ rule, start, end }) => ({ rule, cite: { path, start, end } }))
  );
  if (found.length === 0) return [];
  return [
    prose(md`Withheld as what appear to be instructions aimed at an AI: ${counted(found.length, "passage")}.`),
    evidence.all("injections", found),
  ];
}
