import { useMatches } from "@mantine/core";

/** Whether the window is wider than a phone's. */
export function useIsWide(): boolean {
  return useMatches({ base: false, sm: true }, { getInitialValueInEffect: false });
}
