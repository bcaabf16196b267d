import { keepHarmlessValue, REDACTED } from "../../guard/harmless.ts";
import { SECRET_POLICY } from "../../guard/secret_policy.ts";
import { redact } from "../../guard/shield.ts";
import type { EnvMention } from "./types.ts";

/** The mention without its default, if that is a secret's. Even a weak one is what some installation runs with. */
export function withoutSecret(mention: EnvMention): EnvMention {
  const { name = "", default: value } = mention;
  // `false` and `null` say that there is none.
  if (!value || /^(?:true|false|null|none|nil)$/i.test(value)) return mention;
  const isSetting = /^\d{1,9}$/.test(value);
  const isSecret = namesSecret(name) || (SECRET_POLICY.names.related.test(name.toLowerCase()) && !isSetting);
  return { ...mention, default: isSecret ? REDACTED : keepHarmlessValue(redact(value)) };
}

/** Whether a variable's name says that it holds a password, a key or a token. */
export function namesSecret(name: string): boolean {
  const { password, credential, token } = SECRET_POLICY.names;
  const lowerCase = name.toLowerCase();
  // `USE_AUTH` and its like are switches.
  return [password, credential, token].some((names) => names.test(lowerCase)) && !/(?<!basic_)auth$/.test(lowerCase);
}
