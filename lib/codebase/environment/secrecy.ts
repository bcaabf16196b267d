import { SECRET_POLICY } from "../../guard/secret_policy.ts";
import { SECRET_MASK } from "../../guard/secrets.ts";
import { redact } from "../../guard/shield.ts";
import type { EnvMention } from "./types.ts";

/** The mention without its default, if that is a secret's. Even a weak one is what some installation runs with. */
export function withoutSecret(mention: EnvMention): EnvMention {
  const { name = "", default: value } = mention;
  if (!value) return mention;
  const { password, credential, related } = SECRET_POLICY.names;
  const words = name.toLowerCase();
  const isSetting = /^(?:\d{1,9}|true|false)$/.test(value);
  const isSecret = password.test(words) || credential.test(words) || (related.test(words) && !isSetting);
  return { ...mention, default: redact(isSecret ? SECRET_MASK : value) };
}
