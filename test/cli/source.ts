import { Instance, type Simulator, type SimulatorOptions, startSimulator } from "@firn/simulator";
import { onTestFinished, vi } from "vitest";
import { createDatabase, ENGINES, type Engine } from "../support/databases.ts";
import { cleanUp, scratchDirectory, signedInTo, type Variables } from "../support/firn.ts";

/** The engines that a test can open from outside, as an analyst would. */
export const SERVER_ENGINES = ENGINES.filter((engine) => engine === "postgres" || engine === "mariadb");

export const ORDERS = 600;
export const PAGE_ROWS = 50;

function shop(): Instance {
  const instance = new Instance([
    { name: "u_order", fields: { u_number: "string", u_total: "decimal", u_paid: "boolean" } },
    { name: "u_depot", fields: { u_name: "string" }, rows: [{ u_name: "Oslo" }, { u_name: "Łódź" }] },
  ]);
  instance.generate("u_order", {
    count: ORDERS,
    row: (index) => ({ u_number: `ORD${index}`, u_total: `${index}.25`, u_paid: String(index % 2 === 0) }),
  });
  return instance;
}

/** A simulator for one test, and the variables that point `firn mirror` at it with one data directory. */
export async function serveSource(options: Partial<SimulatorOptions> = {}) {
  const simulator = await startSimulator({ ...options, instance: options.instance ?? shop() });
  onTestFinished(() => simulator.close());
  onTestFinished(cleanUp);
  const variables = {
    ...signedInTo(simulator),
    FIRN_DATA_DIR: scratchDirectory(),
    ServiceNowMirror__Ingestion__KeysetPageSize: String(PAGE_ROWS),
  };
  return { simulator, variables };
}

export async function freshDatabase(engine: Engine): Promise<string> {
  const { url, drop } = await createDatabase(engine);
  onTestFinished(async () => {
    await cleanUp();
    await drop();
  });
  return url as string;
}

/** An embedded database takes seconds to make, so a test that is about something else uses a server's. */
export async function onServer(...names: ("FIRN_STATE" | "FIRN_ARCHIVE")[]): Promise<Variables> {
  if (!ENGINES.includes("postgres")) return {};
  return Object.fromEntries(
    await Promise.all(names.map(async (name) => [name, await freshDatabase("postgres")])),
  );
}

/** `serveSource`, with the job state and the archive on a server. */
export async function serveSourceQuickly(options?: Partial<SimulatorOptions>) {
  const { simulator, variables } = await serveSource(options);
  return { simulator, variables: { ...variables, ...(await onServer("FIRN_STATE", "FIRN_ARCHIVE")) } };
}

export const isOrderPage = ({ api, table, params }: Simulator["requests"][number]) =>
  api === "table" && table === "u_order" && Number(params.sysparm_limit) > 1;

/** Answers this many pages of orders, and keeps later ones waiting until `release`. */
export function stallAfterPages(simulator: Simulator, pages: number) {
  let asked = 0;
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  simulator.beforeRequest((request) => (isOrderPage(request) && ++asked > pages ? released : undefined));
  return { release, reached: () => vi.waitUntil(() => asked > pages, { timeout: 100_000 }) };
}

export function ordersSent(simulator: Simulator): number {
  return simulator.requests.filter(isOrderPage).reduce((sum, { rows = 0 }) => sum + rows, 0);
}
