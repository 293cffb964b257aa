import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const dependenciesOf = (folder) =>
  JSON.parse(readFileSync(new URL(`../../${folder}/package.json`, import.meta.url), "utf8")).dependencies ??
  {};

test("the published package has the very dependencies of the packages that it bundles", () => {
  const bundled = ["dialects", "engine", "server", "simulator"]
    .flatMap((name) => Object.entries(dependenciesOf(`packages/${name}`)))
    .filter(([name]) => !name.startsWith("@firn/"));
  const asSet = (entries) => new Set(entries.map(([name, range]) => `${name}@${range}`));
  expect(asSet(Object.entries(dependenciesOf(".")))).toEqual(asSet(bundled));
});
