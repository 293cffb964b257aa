import { createContext, use, useEffect, useEffectEvent, useState } from "react";
import { type AnyVariables, type OperationResult, type TypedDocumentNode, useClient } from "urql";
import { useConnectionStatus } from "./api-provider.tsx";
import { type Problem, toProblem } from "./problem.ts";

const RETRY_DELAY_MS = 3_000;

/** The streams below a provider subscribe again whenever its value changes. */
export const StreamRenewal = createContext(0);

interface Stream<Data, Variables> {
  /** Read at each new subscription, so they can hold a cursor. Changing them starts none. */
  variables: Variables;
  isPaused?: boolean;
  /** The first message of each subscription holds the whole current state. */
  onMessage(data: Data, isFirst: boolean): void;
}

/** Follows a subscription through lost connections and errors. Returns what stands in its way, if anything. */
export function useStream<Data, Variables extends AnyVariables>(
  document: TypedDocumentNode<Data, Variables>,
  { variables, isPaused = false, onMessage }: Stream<Data, NoInfer<Variables>>,
): Problem | null {
  const client = useClient();
  const isOpen = useConnectionStatus() === "online" && !isPaused;
  const renewal = use(StreamRenewal);
  const [failure, setFailure] = useState<{ problem: Problem | null; retries: number }>({
    problem: null,
    retries: 0,
  });
  const currentVariables = useEffectEvent(() => variables);
  const deliver = useEffectEvent(onMessage);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a renewal or a retry subscribes again
  useEffect(() => {
    if (!isOpen) return;
    let isFirst = true;
    let retryTimer: number | undefined;

    function receive({ data, error }: OperationResult<Data>) {
      if (error?.graphQLErrors.length) {
        const problem = toProblem(error);
        setFailure((last) => ({ ...last, problem }));
        if (problem.code === "NOT_FOUND") return;
        const retry = () => setFailure((last) => ({ ...last, retries: last.retries + 1 }));
        retryTimer ??= setTimeout(retry, RETRY_DELAY_MS);
      } else if (data && !error) {
        if (isFirst) setFailure((last) => ({ ...last, problem: null }));
        deliver(data, isFirst);
        isFirst = false;
      }
    }

    const subscription = client.subscription(document, currentVariables()).subscribe(receive);
    return () => {
      clearTimeout(retryTimer);
      subscription.unsubscribe();
    };
  }, [client, document, isOpen, renewal, failure.retries]);

  return failure.problem;
}
