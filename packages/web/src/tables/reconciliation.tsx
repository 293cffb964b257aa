import { Text, Tooltip } from "@mantine/core";
import { Fragment } from "react";
import { formatCount } from "../ui/format.ts";
import type { JobTable } from "./table.ts";

interface Term {
  sign?: string;
  count: number | null;
  name: string;
  meaning: string;
  /** For a count above zero. */
  color?: string;
}

function termsOf(table: JobTable): Term[] {
  const terms: Term[] = [
    { count: table.rowsCounted, name: "counted", meaning: "Rows that the instance counts" },
    { sign: "=", count: table.rowsCopied, name: "copied", meaning: "Rows committed to the archive" },
    {
      sign: "+",
      count: table.rowsUnreadable,
      name: "unreadable",
      meaning: "Rows that the instance counts, and withholds from this account",
      color: "yellow",
    },
    {
      sign: "+",
      count: table.rowsFailed,
      name: "failed",
      meaning: "Rows that could not be read or stored",
      color: "red",
    },
    {
      sign: "+",
      count: table.rowsUnexplained,
      name: "unexplained",
      meaning: "Rows that are missing for no known reason",
      color: "red",
    },
  ];
  if (table.rowsChurned !== 0) {
    const [sign, name] = table.rowsChurned > 0 ? ["+", "added meanwhile"] : ["−", "deleted meanwhile"];
    const meaning = "Rows that came or went while the table was read";
    terms.push({ sign, name, meaning, count: Math.abs(table.rowsChurned) });
  }
  return terms;
}

/** Accounts for every row of a finished table. */
export function Reconciliation({ table }: { table: JobTable }) {
  if (table.rowsCounted === null) {
    return <Text size="sm">The instance would not count this table, so its copy could not be checked.</Text>;
  }
  return (
    <Text size="sm" c="dimmed">
      {termsOf(table).map(({ sign, count, name, meaning, color }) => (
        <Fragment key={name}>
          {sign && ` ${sign} `}
          <Tooltip label={meaning}>
            <Text span inherit c={count ? (color ?? "bright") : "dimmed"} style={{ whiteSpace: "nowrap" }}>
              <b>{formatCount(count)}</b> {name}
            </Text>
          </Tooltip>
        </Fragment>
      ))}
    </Text>
  );
}
