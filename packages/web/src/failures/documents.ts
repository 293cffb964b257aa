import { graphql, type ResultOf } from "../api/graphql.ts";
import { ProblemFields } from "../api/problem.ts";

const RowFailureFields = graphql(`
  fragment RowFailureFields on RowFailure {
    id table className sysId kind cursor reason attempts lastAttemptAt
  }
`);

export type RowFailure = ResultOf<typeof RowFailureFields>;

export const KINDS: Record<RowFailure["kind"], { label: string; meaning: string }> = {
  INSERT: { label: "Insert", meaning: "the archive refused the row" },
  RETRIEVE: { label: "Retrieve", meaning: "the instance failed to send the row" },
};

export const RowFailures = graphql(
  `query RowFailures($jobId: ID!, $table: String, $after: String) {
    job(id: $jobId) {
      rowFailures(first: 50, after: $after, table: $table) {
        nodes { ...RowFailureFields }
        totalCount
        pageInfo { hasNextPage endCursor }
      }
    }
  }`,
  [RowFailureFields],
);

export const VerbatimValues = graphql(`
  query VerbatimValues($jobId: ID!, $table: String, $after: String) {
    job(id: $jobId) {
      verbatimValues(first: 25, after: $after, table: $table) {
        nodes { id className sysId field valueJson reason }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);

export const RetryRowFailures = graphql(
  `mutation RetryRowFailures($jobId: ID!, $ids: [ID!]) {
    result: retryRowFailures(jobId: $jobId, ids: $ids) { __typename ...ProblemFields }
  }`,
  [ProblemFields],
);
