import type { JobState } from "../job/job.ts";

export const FILTERS = {
  all: { label: "All", states: undefined },
  unfinished: { label: "Under way", states: ["PENDING", "RUNNING", "PAUSED"] },
  troubled: { label: "Need attention", states: ["FAILED", "COMPLETE_WITH_WARNINGS"] },
} satisfies Record<string, { label: string; states?: JobState[] }>;

export type Filter = keyof typeof FILTERS;

export function jobListSearch({ show }: Record<string, unknown>): { show?: Filter } {
  return { show: show === "unfinished" || show === "troubled" ? show : undefined };
}
