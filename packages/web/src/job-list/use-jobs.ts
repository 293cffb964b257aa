import { useQuery } from "urql";
import { graphql } from "../api/graphql.ts";
import { toProblem } from "../api/problem.ts";
import { mergeById, useLiveList } from "../api/use-live-list.ts";
import { JobOverview, type JobState } from "../job/job.ts";

const Jobs = graphql(
  `query Jobs($states: [JobState!], $after: String) {
    jobs(first: 25, after: $after, states: $states) {
      nodes { ...JobOverview }
      pageInfo { hasNextPage endCursor }
    }
  }`,
  [JobOverview],
);

const JobChanges = graphql(`subscription JobChanges { items: jobListProgress { ...JobOverview } }`, [
  JobOverview,
]);

/** One page of jobs, newest first, kept current. Null while it loads. */
export function useJobs(states: JobState[] | undefined, after: string | undefined) {
  const [{ data, error }] = useQuery({ query: Jobs, variables: { states, after } });
  const changes = useLiveList(JobChanges, {});
  const problem = error ? toProblem(error) : changes.problem;
  if (!data) return { page: null, problem };

  const { nodes, pageInfo } = data.jobs;
  const newest = after ? nodes[0]?.createdAt : undefined;
  const oldest = pageInfo.hasNextPage ? nodes.at(-1)?.createdAt : undefined;
  const belongs = ({ state, createdAt }: JobOverview) =>
    (states?.includes(state) ?? true) &&
    createdAt <= (newest ?? createdAt) &&
    createdAt >= (oldest ?? createdAt);
  const jobs = mergeById(nodes, changes.items ?? [])
    .filter(belongs)
    .sort((a, b) => b.createdAt.localeCompare(a.createdAt));
  return { page: { jobs, pageInfo }, problem };
}
