/** What Django's generic views and the REST framework's view sets answer, since their source is not in the codebase. */

import type { LinkedSymbol } from "../../../link/units.ts";
import { methodsIn } from "../handlers.ts";
import type { Endpoint, Router } from "../router.ts";
import { type Invocation, stepOf, type Term } from "../term.ts";
import { DYNAMIC, type Step } from "../types.ts";
import { attributeOf, decoratorsOn, memberOf, outsideBases } from "./class_views.ts";

export const GENERIC_VIEW_METHODS: ReadonlyMap<string, readonly string[]> = new Map(Object.entries({
  TemplateView: ["GET"],
  ListView: ["GET"],
  DetailView: ["GET"],
  FormView: ["GET", "POST"],
  CreateView: ["GET", "POST"],
  UpdateView: ["GET", "POST"],
  DeleteView: ["GET", "POST", "DELETE"],
  CreateAPIView: ["POST"],
  ListAPIView: ["GET"],
  RetrieveAPIView: ["GET"],
  DestroyAPIView: ["DELETE"],
  UpdateAPIView: ["PUT", "PATCH"],
  ListCreateAPIView: ["GET", "POST"],
  RetrieveUpdateAPIView: ["GET", "PUT", "PATCH"],
  RetrieveDestroyAPIView: ["GET", "DELETE"],
  RetrieveUpdateDestroyAPIView: ["GET", "PUT", "PATCH", "DELETE"],
}));

const ACTIONS = [
  { name: "list", method: "GET", isDetail: false, from: ["ListModelMixin", "ReadOnlyModelViewSet"] },
  { name: "create", method: "POST", isDetail: false, from: ["CreateModelMixin"] },
  { name: "retrieve", method: "GET", isDetail: true, from: ["RetrieveModelMixin", "ReadOnlyModelViewSet"] },
  { name: "update", method: "PUT", isDetail: true, from: ["UpdateModelMixin"] },
  { name: "partial_update", method: "PATCH", isDetail: true, from: ["UpdateModelMixin"] },
  { name: "destroy", method: "DELETE", isDetail: true, from: ["DestroyModelMixin"] },
];

/** The permissions of the views that declare none. */
export function defaultPermissions(call: Invocation): Step[] {
  const { tracer } = call;
  const settings = tracer.settingNamed("django.conf.settings.REST_FRAMEWORK");
  return call.steps([settings?.field("DEFAULT_PERMISSION_CLASSES")])
    .map((step) => ({ ...step, name: step.name.replace(/^rest_framework\.permissions\./, "") }));
}

/** The permissions of a view. One that picks them for each request may ask for others. */
export function restGuards(view: LinkedSymbol, call: Invocation): Step[] {
  const declared = attributeOf(view, "permission_classes", call);
  const isRest = outsideBases(view, call).some((name) => /(?:APIView|ViewSet)$/.test(name));
  const guards = declared ? call.steps([declared]) : isRest ? defaultPermissions(call) : [];
  return memberOf(view, "get_permissions", call) ? guards.map((step) => ({ ...step, isConditional: true })) : guards;
}

/** `ViewSet.as_view({"get": "list"})`. */
export function mappedEndpoints(view: LinkedSymbol, actions: Term, call: Invocation): Omit<Endpoint, "path">[] {
  const { origin } = actions;
  return (origin.expr.is === "record" ? origin.expr.fields : []).map(([method, action]) => ({
    methods: [method.toUpperCase()],
    handler: stepOf(memberOf(view, origin.beside(action).text, call) ?? view),
    guards: restGuards(view, call),
  }));
}

/** Adds the view sets of `router.urls`. Returns whether that is what the term is. */
export function addViewSets(into: Router, urls: Term): boolean {
  const { expr, tracer } = urls;
  const making = expr.is === "member" && expr.name === "urls" ? urls.beside(expr.of).call : undefined;
  if (!making || !/\b(?:Default|Simple)Router$/.test(tracer.usage.of(making.callee.value)?.name ?? "")) {
    return false;
  }
  const trailing = making.option("trailing_slash")?.origin.expr;
  const slash = trailing?.is === "literal" && trailing.value === "false" ? "" : "/";
  for (const call of [...new Set([making.frame.unit, urls.site.unit])].flatMap((unit) => tracer.callsIn(unit))) {
    if (call.name !== "register" || call.receiver?.call?.facts !== making.facts) continue;
    for (const { path, ...endpoint } of viewSetEndpoints(call)) {
      into.endpoint(call, { ...endpoint, path: path && path + slash });
    }
  }
  return true;
}

/** Without a `basename`, the routes of a view set are named for the model of its `queryset`. */
function basenameOf(view: LinkedSymbol, call: Invocation): string {
  const given = call.option("basename", 2);
  if (given) return given.text;
  const query = attributeOf(view, "queryset", call)?.step(call).name ?? "";
  return /(\w+)\.objects\b/.exec(query)?.[1].toLowerCase() ?? DYNAMIC;
}

function viewSetEndpoints(call: Invocation): Endpoint[] {
  const view = call.option("viewset", 1)?.symbol;
  if (!view) return [];
  const lookup = attributeOf(view, "lookup_url_kwarg", call) ?? attributeOf(view, "lookup_field", call);
  const pathOf = (isDetail: boolean, ...rest: string[]) =>
    [call.option("prefix", 0)?.text, isDetail && `<${lookup?.text ?? "pk"}>`, ...rest].filter(Boolean).join("/");
  const [bases, guards, basename] = [outsideBases(view, call), restGuards(view, call), basenameOf(view, call)];

  const standard = ACTIONS.flatMap(({ name, method, isDetail, from }) => {
    const own = memberOf(view, name, call);
    const isOffered = own || [...from, "ModelViewSet"].some((base) => bases.includes(base));
    if (!isOffered) return [];
    const route = { path: pathOf(isDetail), name: `${basename}-${isDetail ? "detail" : "list"}` };
    return { ...route, methods: [method], handler: stepOf(own ?? view), guards };
  });
  const extra = view.members.flatMap((member) => {
    const action = decoratorsOn(member, call).find((it) => it.call?.name === "action")?.call;
    if (!action) return [];
    const detail = action.option("detail")?.origin.expr;
    const permissions = action.option("permission_classes");
    return {
      methods: methodsIn(action.option("methods", 0), ["GET"]),
      path: pathOf(detail?.is === "literal" && detail.value === "true", action.option("url_path")?.text ?? member.name),
      name: `${basename}-${action.option("url_name")?.text ?? member.name.replaceAll("_", "-")}`,
      handler: stepOf(member),
      guards: permissions ? call.steps([permissions]) : guards,
    };
  });
  return [...standard, ...extra];
}
