import type { CombinedError } from "urql";
import { graphql } from "./graphql.ts";

export interface Problem {
  code: string;
  message: string;
  remedy: string;
}

export const ProblemFields = graphql(`
  fragment ProblemFields on Problem { code message remedy }
`);

export const SERVER_UNREACHABLE: Problem = {
  code: "SERVER_UNREACHABLE",
  message: "Firn's server does not answer.",
  remedy: "Check that it is running and that you are online, then try again.",
};

export function toProblem(error: CombinedError): Problem {
  const [first] = error.graphQLErrors;
  if (!first) return SERVER_UNREACHABLE;
  const { code = "INTERNAL", remedy = "See the server's log." } = first.extensions as Partial<Problem>;
  return { code, message: first.message, remedy };
}
