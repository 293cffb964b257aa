import { deserialize, serialize } from "node:v8";

/** Unlike JSON, it keeps dates and big integers. Snapshots live for minutes, so no format is promised. */
export function toSnapshot(row: object): string {
  return serialize(row).toString("base64");
}

export function fromSnapshot<Row>(snapshot: string): Row {
  return deserialize(Buffer.from(snapshot, "base64"));
}
