import type { Cell, Limits, NumberLimits } from "@firn/dialects";
import { isRealDay, secondsSince1970 } from "./calendar.ts";
import { hasTellingForm, type ValueType } from "./value-types.ts";

/** A value that its column cannot hold exactly: what goes there instead, and why. */
export interface Misfit {
  substitute: Cell;
  reason: string;
}

/** Takes a raw value that is not empty. */
export type Convert = (raw: string) => string | Misfit;

export type Codec = Record<ValueType, Convert>;

const CLOCK = String.raw`(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d`;
const DATE = /^\d{4}-\d\d-\d\d$/;
const DATE_TIME = new RegExp(String.raw`^\d{4}-\d\d-\d\d ${CLOCK}$`);
const TIME_OF_DAY = new RegExp(`^(?:1970-01-01 )?${CLOCK}$`);
const NUMBER = /^(-?)(\d+)(?:\.(\d+))?$/;

/** Stands where a NUL stood: U+2400, the symbol for it. A lone surrogate becomes U+FFFD. */
const NUL_SYMBOL = "\u2400";

const misfit = (reason: string): Misfit => ({ substitute: null, reason });

/** Checks every value itself, because the engines round, cut and roll over without an error. */
export function createCodec(limits: Limits): Codec {
  const isStorable = (raw: string) => raw.isWellFormed() && (limits.textAllowsNul || !raw.includes("\0"));
  const isDateTime = (raw: string, minYear: number) => DATE_TIME.test(raw) && isRealDay(raw, minYear);
  return {
    text: (raw) => {
      if (isStorable(raw)) return raw;
      const wellFormed = raw.toWellFormed();
      return {
        substitute: limits.textAllowsNul ? wellFormed : wellFormed.replaceAll("\0", NUL_SYMBOL),
        reason: "Has characters that the archive cannot store",
      };
    },
    id: (raw) =>
      raw.length <= limits.keyMaxChars && isStorable(raw) ? raw : misfit("Does not fit a key column"),
    integer: numberConverter(limits.integer),
    decimal: numberConverter(limits.decimal),
    boolean: (raw) => (raw === "true" || raw === "false" ? raw : misfit("Is neither true nor false")),
    datetime: (raw) => (isDateTime(raw, limits.minYear) ? raw : misfit("Is not a date and time in range")),
    date: (raw) =>
      DATE.test(raw) && isRealDay(raw, limits.minYear) ? raw : misfit("Is not a date in range"),
    time: (raw) => (TIME_OF_DAY.test(raw) ? raw.slice(-8) : misfit("Is not a time of day")),
    duration: (raw) => (isDateTime(raw, 1) ? String(secondsSince1970(raw)) : misfit("Is not a duration")),
  };
}

/** For a type that is only a guess: `02130` may be a code, which a number would change. */
export function strictConverter(codec: Codec, valueType: ValueType): Convert {
  return (raw) =>
    hasTellingForm(valueType, raw)
      ? codec[valueType](raw)
      : misfit("Is unlike the values that gave its field a type");
}

function numberConverter({ wholeDigits, fractionDigits, is64Bit }: NumberLimits): Convert {
  const surelyFits = fractionDigits >= 7 ? /^-?\d{1,18}(?:\.\d{1,7})?$/ : /^-?\d{1,18}$/;
  return (raw) => {
    if (surelyFits.test(raw)) return raw;
    const [, sign = "", whole = "", fraction = ""] = NUMBER.exec(raw) ?? [];
    if (whole === "") return misfit("Is not a number");
    if (/[1-9]/.test(fraction.slice(fractionDigits)))
      return misfit("Has more decimal places than its column");
    const digits = whole.length > wholeDigits ? whole.replace(/^0+(?=\d)/, "") : whole;
    if (digits.length > wholeDigits || (is64Bit && !fits64Bits(BigInt(sign + digits)))) {
      return misfit("Is too large for its column");
    }
    const kept = fraction.slice(0, fractionDigits);
    return kept === "" ? sign + digits : `${sign}${digits}.${kept}`;
  };
}

function fits64Bits(value: bigint): boolean {
  return BigInt.asIntN(64, value) === value;
}
