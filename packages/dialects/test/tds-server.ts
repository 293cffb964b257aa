import { once } from "node:events";
import { createServer } from "node:net";

// Just enough of SQL Server's wire protocol to run the real client library against scripted answers.

const [BATCH, RPC, REPLY, LOGIN, PRELOGIN] = [1, 3, 4, 16, 18];
const utf16 = (text) => Buffer.from(text, "utf16le");
const bytes = (...parts) =>
  Buffer.concat(parts.map((part) => Buffer.from(typeof part === "number" ? [part] : part)));
const integer = (value, size) =>
  Buffer.from(
    BigInt.asUintN(size * 8, BigInt(value))
      .toString(16)
      .padStart(size * 2, "0"),
    "hex",
  ).reverse();
const sized = (lengthBytes, content) => bytes(integer(content.length, lengthBytes), content);

const days = (date) => integer((Date.parse(date) - Date.parse("0001-01-01")) / 86_400_000, 3);
const seconds = (time) => integer(Date.parse(`1970-01-01T${time}Z`) / 1000, 3);

/** Each type's description, and the bytes of a value. A decimal is given in units of 10^-10. */
const TYPES = {
  nvarchar: [bytes(0xe7, integer(8000, 2), [9, 4, 0xd0, 0, 0x34]), utf16],
  bigint: [bytes(0x26, 8), (value) => integer(value, 8)],
  bit: [bytes(0x68, 1), (value) => bytes(value)],
  decimal: [bytes(0x6a, 17, 38, 10), (value) => bytes(1, integer(value, 16))],
  date: [bytes(0x28), days],
  time: [bytes(0x29, 0), seconds],
  datetime2: [bytes(0x2a, 0), (value) => bytes(seconds(value.slice(11)), days(value.slice(0, 10)))],
};

const done = (status, count = 0) => bytes(0xfd, integer(status, 2), integer(0, 2), integer(count, 8));

export const affected = (count) => done(0x10, count);

/** One row, from `{ column: [type, value] }`. */
export function row(cells) {
  const columns = Object.entries(cells).map(([name, [type]]) =>
    bytes(integer(0, 4), integer(1, 2), TYPES[type][0], name.length, utf16(name)),
  );
  const values = Object.values(cells).map(([type, value]) =>
    value === null
      ? bytes(type === "nvarchar" ? [0xff, 0xff] : 0)
      : sized(type === "nvarchar" ? 2 : 1, TYPES[type][1](value)),
  );
  return bytes(0x81, integer(columns.length, 2), ...columns, 0xd1, ...values, affected(1));
}

/** From pairs of number and message. */
export function errors(...pairs) {
  const token = ([number, message]) =>
    bytes(
      0xaa,
      sized(
        2,
        bytes(integer(number, 4), 1, 16, integer(message.length, 2), utf16(message), 0, 0, integer(1, 4)),
      ),
    );
  return bytes(...pairs.map(token), done(0x02));
}

const NO_ENCRYPTION = bytes([0, 0, 11, 0, 6], [1, 0, 17, 0, 1], 0xff, [16, 0, 0, 0, 0, 0], 2);
const WELCOME = bytes(0xad, sized(2, bytes(1, [0x74, 0, 0, 4], 0, [16, 0, 0, 0])), done(0));

/** The texts that a call of sp_executesql carries: the statement, its declarations, then the values. */
function readCall(body) {
  const texts = [];
  for (let at = 6; at < body.length; ) {
    at += 1 + body[at] * 2 + 2;
    const isLong = body.readUInt16LE(at) === 0xffff;
    at += 7 + (isLong ? 8 : 0);
    const chunks = [];
    do {
      const size = isLong ? 4 : 2;
      const length = body.readUIntLE(at, size);
      chunks.push(body.subarray(at + size, at + size + length));
      at += size + length;
    } while (isLong && chunks.at(-1).length > 0);
    texts.push(Buffer.concat(chunks).toString("utf16le"));
  }
  return texts;
}

/** `answer` gets `{ text, values, link }`, with "LOGIN" as the text of a login. Null leaves it unanswered. */
export async function startTdsServer(answer) {
  const links = [];
  const server = createServer((link) => {
    links.push(link.on("error", () => {}));
    let [unread, message] = [bytes(), bytes()];
    link.on("data", (data) => {
      unread = bytes(unread, data);
      while (unread.length >= 8 && unread.length >= unread.readUInt16BE(2)) {
        const [type, status] = unread;
        message = bytes(message, unread.subarray(8, unread.readUInt16BE(2)));
        unread = unread.subarray(unread.readUInt16BE(2));
        if (!(status & 1)) continue;
        const reply = respond(type, message, link);
        message = bytes();
        if (reply) link.write(bytes(REPLY, 1, integer(reply.length + 8, 2).reverse(), [0, 0, 1, 0], reply));
      }
    });
  });

  function respond(type, message, link) {
    if (type === PRELOGIN) return NO_ENCRYPTION;
    if (type === LOGIN) return answer({ text: "LOGIN", values: [], link }) ?? WELCOME;
    if (type !== BATCH && type !== RPC) return null;
    const body = message.subarray(message.readUInt32LE(0));
    const [text, , ...values] = type === BATCH ? [body.toString("utf16le")] : readCall(body);
    const reply = answer({ text, values, link });
    return reply === undefined ? done(0) : reply;
  }

  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    port: server.address().port,
    close() {
      for (const link of links) link.destroy();
      server.close();
    },
  };
}
