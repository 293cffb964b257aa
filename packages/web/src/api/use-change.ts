import { useState } from "react";
import { type AnyVariables, type TypedDocumentNode, useClient } from "urql";
import { notifyProblem } from "../ui/problem-alert.tsx";
import { type Problem, toProblem } from "./problem.ts";

type Result = { __typename: string } & Partial<Problem>;

/** Runs a mutation that is aliased `result`, and shows its problem, if any. `run` says whether it worked. */
export function useChange<Variables extends AnyVariables>(
  document: TypedDocumentNode<{ result: Result }, Variables>,
) {
  const client = useClient();
  const [isRunning, setRunning] = useState(false);

  async function run(variables: Variables): Promise<boolean> {
    setRunning(true);
    const { data, error } = await client.mutation(document, variables);
    setRunning(false);
    const problem = error ? toProblem(error) : data?.result;
    if (!problem?.code) return true;
    notifyProblem(problem as Problem);
    return false;
  }

  return { run, isRunning };
}
