import { Text } from "@mantine/core";
import type { ReactNode } from "react";

/** An id, a cursor or a field's name. */
export function Identifier({ children }: { children: ReactNode }) {
  return (
    <Text span ff="monospace" size="xs" style={{ overflowWrap: "anywhere" }}>
      {children}
    </Text>
  );
}
