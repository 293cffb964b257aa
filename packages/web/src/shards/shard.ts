import { graphql, type ResultOf } from "../api/graphql.ts";
import { formatCount } from "../ui/format.ts";

export const ShardProgress = graphql(`
  subscription ShardProgress($jobId: ID!, $table: String!) {
    items: shardProgress(jobId: $jobId, table: $table) {
      id number className backfillFields lowerBound upperBound
      phase cursor node rowsCounted rowsCopied rowsPerSecond lastError
    }
  }
`);

export type Shard = ResultOf<typeof ShardProgress>["items"][number];

const SHOWN_DIGITS = 8;

export function describeRange({ lowerBound, upperBound }: Shard): string {
  if (lowerBound === null && upperBound === null) return "all ids";
  return `${lowerBound?.slice(0, SHOWN_DIGITS) ?? "first"} – ${upperBound?.slice(0, SHOWN_DIGITS) ?? "last"}`;
}

export function describeRows({ rowsCopied, rowsCounted }: Shard): string {
  return formatCount(rowsCopied) + (rowsCounted === null ? "" : ` of ${formatCount(rowsCounted)}`);
}
