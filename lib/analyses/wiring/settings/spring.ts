/** `@Value("${mail.from:none}")`, `environment.getProperty("mail.from")` and the fields of `@ConfigurationProperties`. */

import { snakeCase } from "../../../base/inflection.ts";
import { lastName } from "../../../languages/expr.ts";
import { siteOf } from "../../../link/values.ts";
import { argumentOf, callsIn, keywordOf } from "../../calls.ts";
import { SPACE } from "../spaces.ts";
import type { Convention, Wiring } from "../wiring.ts";

const PLACEHOLDER = /\$\{([\w.-]+)/g;

export const springSettings: Convention = {
  families: ["jvm"],
  wire(file) {
    const { unit } = file;
    if (!unit.facts.imports.some(({ specifier }) => specifier.startsWith("org.springframework"))) return;
    for (const { call, site } of callsIn(unit, (name) => /^(?:Value|Scheduled|get(?:Required)?Property)$/.test(name))) {
      const texts = [...call.args, ...call.named?.map(([, value]) => value) ?? []].map((it) => file.pattern(it, site));
      const isGetter = lastName(call.callee)!.startsWith("get");
      if (isGetter && !file.outsideName(call.callee, site)?.includes("Environment")) continue;
      const names = isGetter
        ? texts.slice(0, 1)
        : texts.flatMap((it) => [...it.matchAll(PLACEHOLDER)].map(([, key]) => key));
      for (const name of names) file.useByName("read", { ...site, line: call.start }, SPACE.setting, name);
    }
    wireBoundFields(file);
  },
};

function wireBoundFields(file: Wiring): void {
  for (const type of file.unit.symbols.filter(({ definition }) => definition.decorators)) {
    const binding = file.decoratorsOf(type).find(({ call }) => lastName(call.callee) === "ConfigurationProperties");
    const prefix = binding &&
      file.origins.text(keywordOf(binding.call, "prefix") ?? argumentOf(binding.call, 0, "value"), siteOf(type));
    for (const field of prefix ? type.members.filter(({ kind }) => kind === "field") : []) {
      file.giveName(field, SPACE.setting, `${prefix}.${snakeCase(field.name).replaceAll("_", "-")}`);
    }
  }
}
