import type { Cell } from "@firn/dialects";
import { rawText, type SourceRow } from "../servicenow/source-row.ts";
import type { ClassLayout, Slot } from "./class-layout.ts";

export interface KeyedRow {
  key: string;
  source: SourceRow;
}

/** A row, ready for its class's tables. */
export interface ArchiveRow {
  key: string;
  /** One list for each part of the layout. The writer fills in the system columns. */
  cells: Cell[][];
  /** Fields that the instance withheld. Their cells are NULL, and must not overwrite anything. */
  absent: readonly Slot[];
  misfits: { field: string; raw: string; reason: string }[];
  chars: number;
}

export interface ConvertedRows {
  rows: ArchiveRow[];
  /** Keys for which the layout has no column, with their values. */
  unknown: Map<string, string[]>;
}

const NONE: readonly Slot[] = [];

export function convertRows(layout: ClassLayout, sourceRows: readonly KeyedRow[]): ConvertedRows {
  const { slots, parts } = layout;
  const unknown = new Map<string, string[]>();
  const blankCells = parts.map(({ columns }) => columns.map((): Cell => null));

  const rows = sourceRows.map(({ key, source }) => {
    const row: ArchiveRow = {
      key,
      cells: blankCells.map((cells) => cells.slice()),
      absent: NONE,
      misfits: [],
      chars: 0,
    };
    let present = 0;
    for (const name in source) {
      const raw = rawText(source[name]);
      const slot = slots.get(name);
      if (slot) {
        present++;
        if (raw !== "") fill(row, slot, raw);
      } else if (name !== "sys_id" || layout.table.isKeyless) {
        const values = unknown.get(name);
        if (values) values.push(raw);
        else unknown.set(name, [raw]);
      }
    }
    if (present < slots.size)
      row.absent = [...slots.values()].filter((slot) => !Object.hasOwn(source, slot.field.name));
    return row;
  });
  return { rows, unknown };
}

function fill(row: ArchiveRow, slot: Slot, raw: string): void {
  const cells = row.cells[slot.partIndex] as Cell[];
  const value = slot.convert(raw);
  row.chars += raw.length;
  if (typeof value === "string") {
    cells[slot.cellIndex] = value;
  } else {
    cells[slot.cellIndex] = value.substitute;
    row.misfits.push({ field: slot.field.name, raw, reason: value.reason });
  }
}
