/** Django's `settings.NAME` and Flask's `app.config["NAME"]` read what a module or class of settings defines. */

import { childrenOf, type Expr, lastName } from "../../../languages/expr.ts";
import type { UseKind } from "../../../link/graph.ts";
import { functionOf, type LinkedSymbol, type Unit } from "../../../link/units.ts";
import type { Site } from "../../../link/values.ts";
import { callsIn } from "../../calls.ts";
import { eachExpression } from "../../settings/reads.ts";
import { SPACE } from "../spaces.ts";
import type { Convention, Wiring } from "../wiring.ts";

const SETTINGS_FILE = /(?:^|\/)(?:(?:\w+_)?(?:settings|config)(?:_\w+)?\.py|settings\/\w+\.py)$/;
const SETTING = /^[A-Z][A-Z\d_]*$/;
const DJANGO_SETTINGS = "django.conf.settings";
const FLASK_CONFIG = /^flask\.(?:current_app|Flask\(\))\.config$/;
/** The bodies of other files are opened only for such callees, since each is then a dependency. */
const HELPER = /setting|conf|option|feature|flag|enabled/i;
/** Their keywords are settings. */
const OVERRIDERS = /^(?:override_settings|modify_settings|settings)$/;

export const pythonSettings: Convention = {
  families: ["python"],
  wire(file) {
    const { unit } = file;
    if (SETTINGS_FILE.test(unit.path) && !file.isSample(unit.path)) {
      for (const symbol of unit.symbols.filter(isSetting)) file.giveName(symbol, SPACE.setting, symbol.name);
    }
    const specifiers = unit.facts.imports.map(({ specifier }) => specifier);
    if (specifiers.some((it) => it === "django.conf" || it === "flask")) wireReads(file);
    if (specifiers.some((it) => it.startsWith("django"))) wireOverrides(file);
    wireHelpers(file);
  },
};

function isSetting({ name, kind, owner }: LinkedSymbol): boolean {
  const holdsValue = kind === "constant" || kind === "variable" || kind === "field";
  return holdsValue && SETTING.test(name) && (!owner || owner.name.endsWith("Config"));
}

function wireReads(file: Wiring): void {
  const { unit } = file;
  const wire = (kind: UseKind, name: string | undefined, line: number, site: Site) => {
    if (name === undefined || !SETTING.test(name)) return;
    file.useByName(kind, { ...site, line }, SPACE.setting, name);
    file.settled.add(`${line} ${name}`);
  };
  const visit = (expr: Expr, within: number | undefined, kind: UseKind = "read") => {
    const site = { unit, within };
    if (expr.is === "member" && holdsSettings(expr.of, site, file)) wire(kind, expr.name, expr.line, site);
    else if (expr.is === "element" && "line" in expr.of && holdsSettings(expr.of, site, file)) {
      wire(kind, file.origins.text(expr.key, site), expr.of.line, site);
    }
    for (const child of childrenOf(expr)) visit(child, within);
  };
  eachExpression(unit.body, visit);
  for (const { value, within, role } of unit.body.mentions) if (role === "write") visit(value, within, "write");
  for (const { operand, within } of unit.body.operations ?? []) visit(operand, within);
  for (const { key, line, site } of lookupsIn(unit, file)) wire("read", file.origins.text(key, site), line, site);
}

function holdsSettings(expr: Expr | undefined, site: Site, file: Wiring): boolean {
  const name = expr && /settings$|^config$/.test(lastName(expr) ?? "") ? file.outsideName(expr, site) : undefined;
  return name === DJANGO_SETTINGS || FLASK_CONFIG.test(name ?? "");
}

/** The calls that read a setting by its key, as `getattr(settings, key)` does. */
function lookupsIn(unit: Unit, file: Wiring): { key?: Expr; line: number; site: Site }[] {
  return callsIn(unit, (name) => /^(?:get|getattr|hasattr)$/.test(name)).flatMap(({ call, site }) => {
    const [holder, key] = call.callee.is === "member" ? [call.callee.of, call.args[0]] : call.args;
    return holdsSettings(holder, site, file) ? { key, line: call.start, site } : [];
  });
}

/** `require_setting("NAME")`, where that function of the codebase looks its first argument up. */
function wireHelpers(file: Wiring): void {
  for (const { call: { callee, args: [name], start }, site } of callsIn(file.unit, (it) => HELPER.test(it))) {
    const helper = name?.is === "text" && SETTING.test(name.value) ? file.symbolNamed(callee, site) : undefined;
    if (!helper || name.is !== "text") continue;
    const { locals } = helper.unit.body;
    const first = functionOf(helper)?.parameters.find((it) => !/^(?:self|cls)$/.test(locals[it].name));
    if (first === undefined) continue;
    if (!lookupsIn(helper.unit, file).some(({ key }) => key?.is === "name" && key.local === first)) continue;
    file.useByName("read", { ...site, line: start }, SPACE.setting, name.value);
    file.settled.add(`${start} ${name.value}`);
  }
}

function wireOverrides(file: Wiring): void {
  const { unit } = file;
  for (const { value, within, role } of unit.body.mentions) {
    if (role !== "label" || value.is !== "member" || value.of.is !== "call" || !SETTING.test(value.name)) continue;
    if (!OVERRIDERS.test(lastName(unit.body.calls[value.of.index].callee) ?? "")) continue;
    file.useByName("write", { unit, within, line: value.line }, SPACE.setting, value.name);
    file.settled.add(`${value.line} ${value.name}`);
  }
}
