import { Instance, startSimulator } from "@firn/simulator";
import { expect, onTestFinished, test } from "vitest";
import { expectAccessible, expectFitsPhone } from "./support/accessibility.ts";
import { eventually, expectText, useApp } from "./support/app.ts";

const app = useApp(() => [], {
  ServiceNowMirror__Sync__PollIntervalSeconds: "1",
  ServiceNowMirror__Sync__QuietPollIntervalSeconds: "1",
  ServiceNowMirror__Replication__HeartbeatSeconds: "1",
});

const ORDERS = [
  { sys_id: "id1", title: "Bolts", region: "north" },
  { sys_id: "id2", title: "Nuts", region: "south" },
  { sys_id: "id3", title: "Washers", region: "north" },
];

async function connect(name, rows = []) {
  const instance = new Instance([{ name: "u_order", fields: { title: "string", region: "string" }, rows }], {
    standardTables: ["sys_journal_field", "sys_attachment", "sys_audit_delete"],
  });
  const simulator = await startSimulator({ instance });
  onTestFinished(() => simulator.close());
  const { url, user, password } = simulator;
  await app.server.graphql(
    "mutation ($input: AddInstanceInput!) { addInstance(input: $input) { __typename } }",
    {
      input: { name, url, credentials: { basic: { user, password } } },
    },
  );
  return instance;
}

const titlesOf = (instance) => [...instance.rows("u_order")].map(({ title }) => title).sort();

const button = (page, name) => page.getByRole("button", { name, exact: true });
const choose = (page, name) => page.getByRole("radio", { name: new RegExp(`^${name}`) }).click();
const next = (page) => page.getByRole("button", { name: /^Next/ }).click();
const openTab = (page, name) => page.getByRole("tab", { name }).click();

async function expectUsable(page) {
  await expectAccessible(page);
  await expectFitsPhone(page);
}

test("an admin sets up a bidirectional set, and resolves a conflict", async () => {
  const [source, target] = [await connect("Berlin", ORDERS), await connect("Lisbon")];
  const page = await app.openAs("ADMIN", "/replication");
  await page.getByText("Nothing is replicated").waitFor();
  await page.getByRole("link", { name: "New replication" }).click();
  await choose(page, "Berlin");
  await next(page);
  await choose(page, "Bidirectional");
  await choose(page, "Conflict queue");
  await next(page);
  await button(page, "Add a table").click();
  await page.getByRole("combobox", { name: "Table", exact: true }).fill("u_order");
  await button(page, "Add the table").click();
  await next(page);
  await choose(page, "Lisbon");
  await next(page);
  await page.getByLabel("Each subscription needs approval").check();
  await page.getByLabel("Scheduled comparison").fill("sometimes");
  await next(page);
  await page.getByLabel("Name").fill("Orders");
  await page.getByText("The target's business rules will run").waitFor();
  await expectUsable(page);

  // The consumer is refused after the producer was made, which must leave no set that holds the name.
  await button(page, "Dry run first").click();
  await page.getByRole("alert").filter({ hasText: "sometimes" }).waitFor();
  await button(page, "Back").click();
  await page.getByLabel("Scheduled comparison").fill("12h");
  await next(page);
  await button(page, "Dry run first").click();
  await page.getByRole("heading", { name: "Orders to Lisbon" }).waitFor();
  await page.getByText("The producer has yet to approve").waitFor();

  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Replication" }).click();
  await page.getByText("Orders to Lisbon asks to subscribe to Orders").waitFor();
  await expectUsable(page);
  await button(page, "Approve").click();
  await page.getByRole("link", { name: "Orders to Lisbon" }).click();
  await openTab(page, "Seedings");
  await expectText(page.getByRole("region", { name: "Dry run" })).toMatch(
    /Completed.*u_order 3 3 3 0 0.*id1 Missing on the target/,
  );
  await button(page, "Resume").waitFor();
  expect(titlesOf(target)).toEqual([]);
  await expectUsable(page);
  await button(page, "Resume").click();
  await eventually(() => titlesOf(target)).toEqual(["Bolts", "Nuts", "Washers"]);
  await expectText(page.getByRole("region", { name: "First seeding" })).toContain("Completed");

  await button(page, "Pause").click();
  await page.getByText("Paused", { exact: true }).waitFor();
  source.update("u_order", "id1", { title: "Long bolts" });
  target.update("u_order", "id1", { title: "Short bolts" });
  await button(page, "Resume").click();
  await openTab(page, "Conflicts");
  await expectText(page.getByRole("region", { name: "Conflict queue" })).toMatch(
    /title of u_order id1.*Before, on both Bolts On the source.* Long bolts .*On the target.* Short bolts/,
  );
  await expectUsable(page);
  await button(page, "Keep the target's").click();
  const settled = ["Nuts", "Short bolts", "Washers"];
  await eventually(() => [titlesOf(source), titlesOf(target)]).toEqual([settled, settled]);
  await expectText(page.getByRole("region", { name: "Decided conflicts" })).toMatch(
    /decided by user1.*Short bolts Kept/,
  );

  await openTab(page, "Subscription");
  await page.getByRole("img", { name: /^Data lag: highest/ }).waitFor();
  await expectUsable(page);

  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Replication" }).click();
  await expectText(page.getByRole("region", { name: "Orders", exact: true })).toMatch(
    /Bidirectional.*u_order.*Orders.*Berlin.*Orders to Lisbon/,
  );

  const { replicationSets } = await app.server.graphql('{ replicationSets(name: "Orders") { job { id } } }');
  const watcher = await app.openAs("VIEWER", `/jobs/${replicationSets[0].job.id}`);
  await watcher.getByRole("heading", { name: "Orders", exact: true }).waitFor();
  expect(await watcher.getByRole("button", { name: /Pause|Stop|Remove|Deny/ }).count()).toBe(0);
});

test("an admin adds a consumer to a discrete set, and edits its map", async () => {
  const [, target] = [await connect("Madrid", ORDERS), await connect("Oslo")];
  const page = await app.openAs("ADMIN", "/replication/new/review");
  await choose(page, "Madrid");
  await next(page);
  await choose(page, "Discrete");
  await page.getByLabel("Field that routes each record").fill("region");
  await next(page);
  await button(page, "Add a table").click();
  await page.getByRole("combobox", { name: "Table", exact: true }).fill("u_order");
  await page.getByRole("button", { name: /^The target differs/ }).click();
  await button(page, "Add a transformation").click();
  await page.getByRole("menuitem", { name: "Number prefix" }).click();
  await page.getByLabel("Field", { exact: true }).fill("title");
  await page.getByLabel("Prefix", { exact: true }).fill("ES-");
  await expectUsable(page);
  await button(page, "Add the table").click();
  await next(page);
  await button(page, "No target yet").click();
  await next(page);
  await next(page);
  await page.getByLabel("Name").fill("Regions");
  await button(page, "Start").click();

  await openTab(page, "Subscriptions");
  await page.getByRole("link", { name: "Add a consumer" }).click();
  await choose(page, "Another Firn");
  await page.getByLabel("Its address").fill(app.server.url);
  await page.getByLabel(/^A token with/).fill(app.server.token);
  await button(page, "Find its sets").click();
  await choose(page, "Oslo");
  await button(page, "Start").click();
  await openTab(page, "Subscription");
  await page.getByRole("link", { name: "The producer" }).click();
  await openTab(page, "Map");
  const map = page.getByRole("region", { name: "Map" });
  await expectText(map).toMatch(/north Unmapped 2 .*south Unmapped 1/);
  await page.getByLabel("Consumer of north").selectOption("Regions to Oslo");
  await expectUsable(page);
  await button(page, "Save the map").click();
  await eventually(() => titlesOf(target)).toEqual(["ES-Bolts", "ES-Washers"]);
  await expectText(map).toMatch(/north 2 .*south Unmapped 1/);

  await openTab(page, "Entries");
  await button(page, "Edit u_order").click();
  await button(page, "Add a transformation").click();
  await page.getByRole("menuitem", { name: "Calculation" }).click();
  const calculation = page.getByRole("group", { name: "2. Calculation" });
  await calculation.getByLabel("Field", { exact: true }).fill("region");
  await calculation.getByLabel("Operand").fill("2");
  await button(page, "Apply").click();
  await button(page, "Save the entries").click();
  await openTab(page, "Subscriptions");
  await page.getByRole("link", { name: "The consumer" }).click();
  await openTab(page, "Errors");
  await expectText(page.getByRole("region", { name: "Payload errors" })).toMatch(
    /u_order id1 Transformation failed/,
  );
  await button(page, "Inspect the payload").first().click();
  await expectText(page.getByRole("region", { name: "Payload errors" })).toContain("ES-Bolts");
  await expectUsable(page);

  await openTab(page, "Settings");
  await button(page, "Edit").click();
  await page.getByLabel("Name").fill("North");
  await button(page, "Save").click();
  await page.getByRole("heading", { name: "North" }).waitFor();
  await openTab(page, "Health");
  await expectText(page.getByRole("region", { name: "Background tasks" })).toMatch(/ran \d+ s ago/);
  await expectUsable(page);
});
