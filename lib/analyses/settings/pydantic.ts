/** The fields of pydantic's `BaseSettings`, each of which is filled from a variable. */

import { distinctBy, firstOf } from "../../base/collections.ts";
import type { EnvMention } from "../../facts/environment/types.ts";
import type { Expr, Field } from "../../languages/expr.ts";
import { citeSymbol } from "../../link/graph.ts";
import type { LinkedSymbol } from "../../link/units.ts";
import { type Site, siteOf } from "../../link/values.ts";
import { type Detector, importing } from "../analysis.ts";
import { argumentOf, isTrue, keywordOf, type PlacedCall } from "../calls.ts";
import type { ValueTracer } from "../value_tracer.ts";
import { needWith } from "./defaults.ts";

const SETTINGS_BASE = /^pydantic(?:_settings|\.v1)?\.BaseSettings$/;
const FIELD = /^pydantic\.(?:\w+\.)?Field$/;

const LIBRARY = importing(/^pydantic/);

export const pydanticSettings: Detector<EnvMention> = {
  traits: [LIBRARY],
  find(tracer) {
    return tracer.unitsUsing(LIBRARY).flatMap(({ symbols }) => symbols)
      .filter((type) => type.definition.bases && tracer.outsideBases(type).some((base) => SETTINGS_BASE.test(base)))
      .flatMap((type) => variablesOf(type, tracer));
  },
};

function variablesOf(type: LinkedSymbol, tracer: ValueTracer): EnvMention[] {
  const ancestry = tracer.ancestry(type);
  const option = (name: string) => firstOf(ancestry, (ancestor) => optionOf(ancestor, name, tracer));
  const written = option("env_prefix");
  const prefix = written ? tracer.origins.text(written.expr, written.site) : "";
  const isExact = isTrue(option("case_sensitive")?.expr);
  const fields = distinctBy(ancestry.flatMap(({ members }) => members).filter(isSetting), ({ name }) => name);
  return fields.flatMap((field) => {
    const described = fieldCall(field, tracer);
    const aliases = described && aliasesOf(described, tracer);
    const need = needOf(field, described, tracer);
    return (aliases ?? [prefix === undefined ? undefined : prefix + field.name]).map((name, _, all): EnvMention => ({
      name: isExact ? name : name?.toUpperCase(),
      source: "settings",
      // Any one of several aliases will do.
      ...need ?? { need: all.length > 1 ? "optional" : "required" },
      cite: citeSymbol(field),
    }));
  });
}

function isSetting({ kind, name, signature, definition }: LinkedSymbol): boolean {
  return kind === "field" && definition.type !== undefined && !/^_|^model_config$/.test(name) &&
    !/^self\.|: (?:\w+\.)?ClassVar\b/.test(signature);
}

/** An option in `model_config`, in an inner `Config` class, or among the class's keywords. */
function optionOf(type: LinkedSymbol, name: string, tracer: ValueTracer): { expr: Expr; site: Site } | undefined {
  const member = (of: LinkedSymbol | undefined, wanted: string) => of?.members.find((it) => it.name === wanted);
  const inner = member(member(type, "Config"), name);
  if (inner?.definition.value) return { expr: inner.definition.value, site: siteOf(inner) };
  return firstOf([member(type, "model_config"), type], (holder) => {
    if (!holder?.definition.value) return undefined;
    const { expr, site } = tracer.origins.follow(holder.definition.value, siteOf(holder));
    const fields: readonly Field[] | undefined = expr.is === "call"
      ? site.unit.facts.calls[expr.index].named
      : expr.is === "record"
      ? expr.fields
      : undefined;
    const found = fields?.find(([key]) => key === name);
    return found && { expr: found[1], site };
  });
}

/** The `Field(…)` that is a field's value, or stands in its `Annotated[…]`. */
function fieldCall(field: LinkedSymbol, tracer: ValueTracer): PlacedCall | undefined {
  const { type, value } = field.definition;
  return firstOf([...value ? [value] : [], ...type?.is === "annotated" ? type.notes : []], (expr) => {
    const found = tracer.origins.callBehind(expr, siteOf(field));
    return found && FIELD.test(tracer.outsideName(found.call.callee, found.site) ?? "") ? found : undefined;
  });
}

function aliasesOf({ call, site }: PlacedCall, { origins }: ValueTracer): (string | undefined)[] | undefined {
  const alias = firstOf(["validation_alias", "env", "alias"], (keyword) => keywordOf(call, keyword));
  if (!alias) return undefined;
  const choices = alias.is === "list" ? alias.items : origins.callBehind(alias, site)?.call.args ?? [alias];
  return choices.map((choice) => origins.text(choice, site));
}

function needOf(
  field: LinkedSymbol,
  described: PlacedCall | undefined,
  tracer: ValueTracer,
): ReturnType<typeof needWith> {
  const { value } = field.definition;
  if (!described || (value && value.is !== "call")) return needWith(value, siteOf(field), tracer);
  if (keywordOf(described.call, "default_factory")) return { need: "defaulted" };
  const given = argumentOf(described.call, 0, "default");
  const isEllipsis = given?.is === "literal" && given.value === "...";
  return isEllipsis ? undefined : needWith(given, described.site, tracer);
}
