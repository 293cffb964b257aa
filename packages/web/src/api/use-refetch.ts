import { useDidUpdate, useThrottledValue } from "@mantine/hooks";

const LEAST_INTERVAL_MS = 1_500;

/** Repeats a query when `version`, taken from a stream, shows that its answer is out of date. */
export function useRefetch(refetch: () => void, version: string): void {
  useDidUpdate(() => refetch(), [useThrottledValue(version, LEAST_INTERVAL_MS)]);
}
