// Bundles the workspace's packages into dist/. Third-party packages stay outside, as the root's dependencies.
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { isBuiltin } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = path.join(root, "dist");
const { version, dependencies } = JSON.parse(await readFile(path.join(root, "package.json"), "utf8"));

const ENTRY_POINTS = {
  cli: "packages/server/src/cli/main.ts",
  "pglite-worker": "packages/dialects/src/pglite/pglite-worker.js",
};

/** A running Firn loads its chunks lazily, so those of earlier builds stay for a while. */
const KEEP_REPLACED_MS = 60 * 60 * 1000;

const externalDependencies = {
  name: "external-dependencies",
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, ({ path: specifier, kind }) => {
      if (kind === "entry-point" || specifier.startsWith("@firn/")) return undefined;
      const [name] = specifier.match(/^(@[^/]+\/)?[^/]+/);
      if (isBuiltin(specifier) || name in dependencies) return { external: true };
      return { errors: [{ text: `Add "${name}" to the dependencies of the root package.json.` }] };
    });
  },
};

async function listFiles(directory) {
  const entries = await readdir(directory, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => path.join(entry.parentPath, entry.name));
}

async function bundleCode() {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ENTRY_POINTS,
    outdir: dist,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    plugins: [externalDependencies],
    write: false,
  });
  return outputFiles;
}

async function readWebApp() {
  const built = path.join(root, "packages/web/dist");
  const copy = async (file) => ({
    path: path.join(dist, "web", path.relative(built, file)),
    contents: await readFile(file),
  });
  return Promise.all((await listFiles(built)).map(copy));
}

/** Each file is written aside and swapped in, and the entries come last, so a reader never finds half a build. */
async function publish(files) {
  const entries = ["index.html", ...Object.keys(ENTRY_POINTS).map((name) => `${name}.js`)];
  const isEntry = (file) => entries.includes(path.basename(file.path));
  for (const file of files.toSorted((a, b) => isEntry(a) - isEntry(b))) {
    const aside = `${file.path}.${process.pid}.tmp`;
    await mkdir(path.dirname(file.path), { recursive: true });
    await writeFile(aside, file.contents);
    await rename(aside, file.path);
  }
}

async function removeOlderThan(epochMs) {
  for (const file of await listFiles(dist)) {
    if (!file.endsWith(".tmp") && (await stat(file)).mtimeMs < epochMs) await rm(file, { force: true });
  }
}

try {
  const files = [...(await bundleCode()), ...(await readWebApp())];
  await publish(files);
  await removeOlderThan(Date.now() - KEEP_REPLACED_MS);
  console.log(`Bundled Firn ${version}: ${files.length} files in dist/.`);
} catch (error) {
  // esbuild has printed its own errors.
  if (!error.errors) throw error;
  process.exitCode = 1;
}
