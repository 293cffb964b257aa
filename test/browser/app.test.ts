import { describe } from "vitest";
import { connectionTests } from "./connection.ts";
import { failureTests } from "./failures.ts";
import { jobTests } from "./job.ts";
import { sessionTests } from "./session.ts";
import { useApp } from "./support/app.ts";
import { obtainChromium } from "./support/chromium.ts";

// One file, so that Chromium is installed at most once and few servers are started.
describe.runIf(obtainChromium())("the web app", () => {
  describe("on a new server", () => sessionTests(useApp()));

  describe("with jobs", () => {
    const app = useApp();
    jobTests(app);
    connectionTests(app);
    failureTests(app);
  });
});
