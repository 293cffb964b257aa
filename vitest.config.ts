import { defineConfig } from "vitest/config";

/** One way through the built command and one through the app. The other tests of the whole system take as long again. */
const FIRST_STEPS = ["test/cli/mirror.test.ts", "test/browser/browse.test.ts"];

const project = (name: string, include: string[], exclude: string[] = []) => ({
  // Vite would give our source graphql's ES build and the libraries its CommonJS one, which breaks `instanceof`.
  resolve: { alias: [{ find: /^graphql$/, replacement: "graphql/index.js" }] },
  test: {
    name,
    include,
    exclude: ["**/node_modules/**", ...exclude],
    setupFiles: process.env.FIRN_TEST_TSQL_DIR ? ["test/tsql/setup.ts"] : [],
    // Tests start real databases and processes, which is slow on a small machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Loading and warming up the source anew for each file would take a quarter of the time.
    isolate: false,
    restoreMocks: true,
  },
});

export default defineConfig({
  test: {
    globalSetup: ["test/support/global-setup.ts"],
    maxWorkers: 2,
    projects: [
      project("main", ["packages/*/test/**/*.test.ts", ...FIRST_STEPS]),
      project("system", ["test/**/*.test.ts"], FIRST_STEPS),
    ],
  },
});
