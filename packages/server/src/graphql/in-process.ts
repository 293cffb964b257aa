import type { ExecutionResult, FormattedExecutionResult } from "graphql";
import { LOCAL_ADMIN } from "../access/permissions.ts";
import type { Api, Operation } from "./api.ts";

export type Result<Data = Record<string, unknown>> = FormattedExecutionResult<Data>;

/** The very data that a remote caller would get. */
const asSent = <Data>(result: ExecutionResult): Result<Data> => JSON.parse(JSON.stringify(result));

async function* once(result: ExecutionResult) {
  yield result;
}

async function start(api: Api, operation: Operation): Promise<AsyncIterator<ExecutionResult>> {
  const prepared = await api.prepare(LOCAL_ADMIN, operation);
  const result = Array.isArray(prepared) ? { errors: prepared } : await prepared.run();
  return Symbol.asyncIterator in result ? result[Symbol.asyncIterator]() : once(result);
}

/** Not a generator, since a generator's `return` would wait for the next message. */
export function resultsOf<Data>(api: Api, operation: Operation): AsyncIterableIterator<Result<Data>> {
  const source = start(api, operation);
  return {
    [Symbol.asyncIterator]() {
      return this;
    },
    async next() {
      const step = await (await source).next();
      return step.done ? step : { done: false, value: asSent<Data>(step.value) };
    },
    async return() {
      await (await source).return?.();
      return { done: true, value: undefined };
    },
  };
}

export async function firstResultOf<Data>(api: Api, operation: Operation): Promise<Result<Data>> {
  for await (const result of resultsOf<Data>(api, operation)) return result;
  return {};
}
