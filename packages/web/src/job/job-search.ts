export interface JobSearch {
  tab?: "failures" | "settings";
  /** Narrows the failures to one table. */
  table?: string;
}

export function jobSearch({ tab, table }: Record<string, unknown>): JobSearch {
  return {
    tab: tab === "failures" || tab === "settings" ? tab : undefined,
    table: typeof table === "string" ? table : undefined,
  };
}
