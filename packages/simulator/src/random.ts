function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 0;
}

/** Folds its arguments into 32 well-mixed bits. */
export function hash(...parts: (string | number)[]): number {
  let state = 0x811c9dc5;
  for (const part of parts) {
    if (typeof part === "number") state ^= scramble(part);
    else for (let at = 0; at < part.length; at++) state = Math.imul(state ^ part.charCodeAt(at), 0x01000193);
    state = scramble(state + 0x9e3779b9);
  }
  return state;
}

const HEX_BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

/** A repeatable stream of draws. It is cheap enough to start one for each row. */
export class Random {
  #state: number;

  constructor(...seed: (string | number)[]) {
    this.#state = hash(...seed);
  }

  /** In [0, 1). */
  fraction(): number {
    this.#state = (this.#state + 0x9e3779b9) >>> 0;
    return scramble(this.#state) / 2 ** 32;
  }

  /** Both ends are included. */
  integer(min: number, max: number): number {
    return min + Math.floor(this.fraction() * (max - min + 1));
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.integer(0, items.length - 1)] as T;
  }

  hex(bytes: number): string {
    let text = "";
    for (let count = 0; count < bytes; count++) text += this.pick(HEX_BYTES);
    return text;
  }
}
