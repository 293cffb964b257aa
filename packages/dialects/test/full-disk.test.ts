import { expect, test } from "vitest";
import { serverError as mariadbError } from "../src/mysql/errors.ts";
import { serverError as postgresError } from "../src/postgres/errors.ts";

// What PostgreSQL 15 and MariaDB 10.11 answered on a file system without room.

const LOGIN = { user: "firn", database: "archive", schema: "public" };
const FULL = { kind: "diskFull", remedy: expect.stringContaining("Free some space") };

test.each([
  ["53100", 'could not extend file "base/16384/16610": No space left on device'],
  ["XX000", "could not write init file"],
])("PostgreSQL's %s, %s, is a full disk", (code, message) => {
  expect(postgresError({ code, message }, LOGIN)).toMatchObject(FULL);
});

test.each([
  [1114, "The table '_firn_d_task' is full"],
  [1005, 'Can\'t create table `archive`.`t` (errno: 135 "No more room in record file")'],
])("MariaDB's %i, %s, is a full disk", (number, message) => {
  expect(mariadbError(number, message, LOGIN)).toMatchObject(FULL);
});
