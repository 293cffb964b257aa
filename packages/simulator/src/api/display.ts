import { type Field, kindOf, type Value } from "../model/field.ts";
import { followReference } from "../query/column.ts";
import { DAY_MS, formatInZone, HOUR_MS, MINUTE_MS, parseDateTime } from "../time.ts";
import type { Access } from "./access.ts";

function groupThousands(number: string): string {
  return number.replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

function describeDuration(durationMs: number): string {
  const parts: [number, string][] = [
    [durationMs / DAY_MS, "Day"],
    [(durationMs % DAY_MS) / HOUR_MS, "Hour"],
    [(durationMs % HOUR_MS) / MINUTE_MS, "Minute"],
  ];
  const words = parts
    .filter(([amount]) => amount >= 1)
    .map(([amount, unit]) => `${Math.floor(amount)} ${unit}${amount >= 2 ? "s" : ""}`);
  return words.join(" ") || `${durationMs / 1000} Seconds`;
}

/** The lossy form that people see. */
export function displayValue({ instance, conditions }: Access, field: Field, value: Value): Value {
  if (!value) return value;
  if (field.choices && Object.hasOwn(field.choices, value)) return field.choices[value] ?? value;
  if (field.type === "sys_class_name") return instance.findTable(value)?.label ?? value;

  switch (kindOf(field)) {
    case "reference": {
      const target = followReference(instance, field, value)?.values;
      if (!target) return field.type === "domain_id" ? value : "";
      return target.number || target.label || target.name || target.display_name || "";
    }
    case "integer":
    case "decimal":
      return groupThousands(value);
    case "money":
      return `$${groupThousands(value.includes(".") ? value : `${value}.00`)}`;
    case "time":
      return value.slice(11);
    case "dateTime":
    case "duration": {
      const epochMs = parseDateTime(value);
      if (Number.isNaN(epochMs)) return "UNKNOWN";
      return kindOf(field) === "duration"
        ? describeDuration(epochMs)
        : formatInZone(epochMs, conditions.timeZone);
    }
    default:
      return value;
  }
}
