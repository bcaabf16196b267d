import type { LinkedSymbol, Unit } from "../../../link/units.ts";
import { type Annotation, annotationsOn, classesIn, declaredBy } from "../annotations.ts";
import { entryOf, type Framework, joinKeepingSlash, perMethod, titleCase } from "../framework.ts";
import { methodsIn } from "../handlers.ts";
import type { Declaration } from "../router.ts";
import { stepOf } from "../term.ts";
import type { Tracer } from "../tracer.ts";
import { ANY_METHOD, DYNAMIC, type Step } from "../types.ts";

const MAPPINGS = perMethod((method) => `${titleCase(method)}Mapping`, (method) => method);
const GUARDS = ["PreAuthorize", "PostAuthorize", "Secured", "RolesAllowed", "DenyAll"];

interface Mapping {
  methods?: string[];
  paths: string[];
}

function mappingIn(annotations: readonly Annotation[]): Mapping | undefined {
  const found = annotations.find(({ name }) => name === "RequestMapping" || entryOf(MAPPINGS, name));
  if (!found) return undefined;
  const { name, call } = found;
  const method = entryOf(MAPPINGS, name), listed = call?.option("method");
  const written = [call?.option("value") ?? call?.option("path"), ...call?.args ?? []];
  const paths = written.flatMap((term) => term?.items ?? []).map(({ text }) => withoutPlaceholders(text));
  return { methods: method ? [method] : listed && methodsIn(listed), paths: paths.length > 0 ? paths : [""] };
}

/** `${api.prefix}` is filled in from the configuration. */
function withoutPlaceholders(path: string): string {
  return path.replaceAll(/[$#]\{[^{}]*\}/g, DYNAMIC);
}

function guardsIn(annotations: readonly Annotation[], { cite }: Declaration): Step[] {
  const { symbol: _, ...lines } = cite;
  return annotations.filter(({ name }) => GUARDS.includes(name)).map(({ name, call }) => (
    { name, cite: call?.cite ?? lines }
  ));
}

/** A controller also has the mappings of the classes and interfaces that it derives from. */
function addController(type: LinkedSymbol, tracer: Tracer): void {
  const own = annotationsOn(type, tracer);
  if (!own.some(({ name }) => name === "Controller" || name === "RestController")) return;
  const lineage = tracer.classesOf(type);
  const shared = mappingIn(lineage.flatMap((ancestor) => annotationsOn(ancestor, tracer)));
  const router = tracer.create(spring, "part", declaredBy(type)).guard(
    declaredBy(type),
    guardsIn(own, declaredBy(type)),
  );
  const mapped = new Set<string>();
  for (const member of lineage.flatMap(({ members }) => members)) {
    const mapping = mappingIn(annotationsOn(member, tracer));
    const isInherited = member.owner !== type;
    if (!mapping || (isInherited && mapped.has(member.name))) continue;
    if (!isInherited) mapped.add(member.name);
    const handler = isInherited ? type.members.find(({ name }) => name === member.name) ?? member : member;
    const guards = guardsIn(annotationsOn(handler, tracer), declaredBy(handler));
    const methods = mapping.methods ?? shared?.methods ?? [ANY_METHOD];
    for (const path of mapping.paths) {
      router.endpoint(declaredBy(member), { methods, path, handler: stepOf(handler), guards });
    }
  }
  const application = tracer.create(spring, "application", declaredBy(type));
  for (const path of shared?.paths ?? [""]) application.mount(declaredBy(type), { router, path });
}

export const spring: Framework = {
  name: "Spring",
  languages: ["Java", "Kotlin"],
  modules: /^org\.springframework\.(?:web\.bind\.annotation|stereotype)\b/,
  scan(units: readonly Unit[], tracer) {
    for (const type of classesIn(units)) addController(type, tracer);
  },
  join: joinKeepingSlash,
};
