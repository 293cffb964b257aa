import { styleText } from "node:util";
import { createLogUpdate } from "log-update";

export type Colour = "green" | "yellow" | "red" | "cyan" | "dim" | "bold";

/** Where a command's words go. With `--json`, standard output is kept for the one document. */
export class Output {
  readonly #stream: NodeJS.WriteStream;
  readonly #live: ReturnType<typeof createLogUpdate>;
  #liveText = "";

  constructor(readonly isJson: boolean) {
    this.#stream = isJson ? process.stderr : process.stdout;
    this.#live = createLogUpdate(this.#stream, { showCursor: true });
  }

  /** The size of the terminal, if the words go to one that can redraw them. */
  get terminal(): { columns: number; rows: number } | undefined {
    const { isTTY, columns, rows } = this.#stream;
    return isTTY && columns > 0 && process.env.TERM !== "dumb" ? { columns, rows } : undefined;
  }

  readonly paint = (colour: Colour, text: string): string =>
    this.#stream.isTTY && this.#stream.hasColors()
      ? styleText(colour, text, { validateStream: false })
      : text;

  say(text: string): void {
    this.#aboveLiveText(this.#stream, text);
  }

  /** For notices, log lines and errors. */
  warn(text: string): void {
    this.#aboveLiveText(process.stderr, text);
  }

  /** Replaces the text at the bottom of the terminal. An empty one removes it. */
  redraw(text: string): void {
    if (text) this.#live(text);
    else if (this.#liveText) this.#live.clear();
    this.#liveText = text;
  }

  /** The command's result for programs, on one line, so that a script can read it from a command that stays. */
  document(result: { data: object } | { errors: object[] }): void {
    if (this.isJson) process.stdout.write(`${JSON.stringify(result)}\n`);
  }

  #aboveLiveText(stream: NodeJS.WriteStream, text: string): void {
    const liveText = this.#liveText;
    this.redraw("");
    stream.write(`${text}\n`);
    this.redraw(liveText);
  }
}
