/** Joins the reports of a cohort's shards. */

import { InputError } from "../../base/errors.ts";
import { type Report, reportOf } from "./report.ts";

/** The report of one shard, and how to name it to the user. */
interface Part {
  label: string;
  report: Report;
}

/** The report that a single run would have given. With a shard missing it is incomplete, and says which. */
export function mergeReports(parts: readonly Part[]): Report {
  const [first] = parts;
  const labels = new Map<number, string>();
  for (const { label, report } of parts) {
    const refuse = (cause: string) => new InputError(`${label} ${cause}; merge the shards of one run, each once`);
    const { index, count } = shardOf(report);
    if (report.policy_sha256 !== first.report.policy_sha256) throw refuse(`has another policy than ${first.label}`);
    if (report.config_sha256 !== first.report.config_sha256) throw refuse(`has another cohort than ${first.label}`);
    if (count !== shardOf(first.report).count) throw refuse(`is one of ${count} shards, and ${first.label} is not`);
    if (labels.has(index)) throw refuse(`is shard ${index}/${count}, as is ${labels.get(index)}`);
    labels.set(index, label);
  }
  const missing = Array.from({ length: shardOf(first.report).count }, (_, i) => i + 1).filter((i) => !labels.has(i));
  return reportOf({ ...first.report, shard: undefined }, parts.flatMap(({ report }) => report.cases), missing);
}

function shardOf({ shard = { index: 1, count: 1 } }: Report) {
  return shard;
}
