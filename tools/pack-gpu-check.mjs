// Packs `gpu-check` with Node and Dawn into one archive, for a Linux machine that has a GPU's driver
// and nothing else: no network, no compiler and no Node. Build the workspace first.
//
//   node tools/pack-gpu-check.mjs [--out FILE] [--vulkan-loader FILE]
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const MOST_BYTES = 60e6;
const NAME = "gpu-check";
const PLATFORM = `linux-${process.arch}`;
const ROOT = fileURLToPath(new URL("..", import.meta.url));
const TENSOR = join(ROOT, "packages/tensor");
/** NVIDIA's Vulkan driver does not start without these, which a server's image often lacks. */
const EGL_LOADERS = ["libEGL.so.1", "libGLdispatch.so.0"];

const LAUNCHER = `#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
# A GPU's driver does not always bring the loaders that it needs. The system's own come first.
for folder in "$here"/loaders/*; do
  if ! PATH="$PATH:/sbin" ldconfig -p 2>/dev/null | grep -qF "\${folder##*/} "; then
    export LD_LIBRARY_PATH="\${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$folder"
  fi
done
exec "$here/node" "$here/app/cli.mjs" gpu-check "$@"
`;

// The bundler is the one that builds the packages.
const { buildSync } = createRequire(createRequire(import.meta.url).resolve("tsup"))("esbuild");
const BUNDLING = {
  bundle: true,
  platform: "node",
  target: "node20",
  legalComments: "eof",
  logLevel: "error",
};

function refuse(message) {
  console.error(message);
  process.exit(2);
}

function findLibrary(name) {
  const machine = { x64: "x86_64", arm64: "aarch64" }[process.arch];
  const folders = [`/usr/lib/${machine}-linux-gnu`, "/usr/lib64", "/usr/lib", "/usr/lib/chromium"];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

function write(path, text, options) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, options);
}

function copy(from, to, names) {
  for (const name of names) cpSync(join(from, name), join(to, name), { dereference: true });
}

function bundleApp(folder) {
  buildSync({
    ...BUNDLING,
    entryPoints: [join(ROOT, "apps/bench/dist/cli.js")],
    outdir: join(folder, "app"),
    outExtension: { ".js": ".mjs" },
    format: "esm",
    // Other commands load these when they need them, and splitting keeps those commands apart.
    splitting: true,
    external: ["hnswlib-node", "quickjs-emscripten*", "bullmq"],
    banner: {
      js: 'import * as nodeModule from "node:module"; const require = nodeModule.createRequire(import.meta.url);',
    },
  });
}

/** The packages must share one copy of TensorFlow.js's core, so all are views of one bundle. */
function bundleTensorflow(modules) {
  const packages = ["core", "backend-cpu", "backend-webgpu"].map((part) => `@tensorflow/tfjs-${part}`);
  const loaders = packages.map((name) => `exports["${name}"] = () => require("${name}");`);
  buildSync({
    ...BUNDLING,
    stdin: { contents: loaders.join("\n"), resolveDir: TENSOR },
    outfile: join(modules, "tensorflow.cjs"),
  });
  for (const name of packages) {
    write(
      join(modules, name, "index.js"),
      `module.exports = require("../../tensorflow.cjs")["${name}"]();\n`,
    );
  }
}

function assemble(folder, loaders) {
  const modules = join(folder, "node_modules");
  bundleApp(folder);
  bundleTensorflow(modules);
  const loadedByPath = ["package.json", "build/kernels.node", "dist/gradients-and-chaining.cjs"];
  copy(TENSOR, join(modules, "@proj/tensor"), loadedByPath);
  const dawn = ["package.json", "index.js", "LICENSE.md", `dist/${PLATFORM}/dawn.node`];
  copy(join(TENSOR, "node_modules/webgpu"), join(modules, "webgpu"), dawn);
  copy(ROOT, folder, ["LICENSE", "tools/trl_step.py", "apps/bench/src/perf/shapes.json"]);
  for (const [name, path] of Object.entries(loaders))
    cpSync(path, join(folder, "loaders", name, name), { dereference: true });
  cpSync(process.execPath, join(folder, "node"));
  const nodeLicence = ["../LICENSE", "../share/doc/nodejs/LICENSE"]
    .map((path) => join(dirname(process.execPath), path))
    .find(existsSync);
  if (nodeLicence) cpSync(nodeLicence, join(folder, "LICENSE.node"));
  write(join(folder, NAME), LAUNCHER, { mode: 0o755 });
}

const { values } = parseArgs({
  options: {
    out: { type: "string", default: join(ROOT, `build/${NAME}-${PLATFORM}.tar.gz`) },
    "vulkan-loader": { type: "string" },
  },
});
const { out, "vulkan-loader": vulkanLoader = findLibrary("libvulkan.so.1") } = values;
if (process.platform !== "linux")
  refuse("The archive holds this machine's own binaries, so pack it on Linux.");
if (
  Object.entries(process.config.variables).some(([name, on]) => name.startsWith("node_shared") && on === true)
)
  refuse("This Node needs the system's libraries. Run the script with a release from nodejs.org.");
if (
  !["apps/bench/dist/cli.js", "packages/tensor/build/kernels.node"].every((path) =>
    existsSync(join(ROOT, path)),
  )
)
  refuse("The workspace is not built. Run: npm run setup");
if (!vulkanLoader || !existsSync(vulkanLoader))
  refuse(
    "There is no Vulkan loader to pack. Install libvulkan1, or name a libvulkan.so.1 with --vulkan-loader.",
  );
const eglLoaders = Object.fromEntries(EGL_LOADERS.map((name) => [name, findLibrary(name)]));
if (!Object.values(eglLoaders).every(Boolean)) refuse("There is no EGL loader to pack. Install libegl1.");

const work = mkdtempSync(join(tmpdir(), `${NAME}-`));
try {
  assemble(join(work, NAME), { "libvulkan.so.1": vulkanLoader, ...eglLoaders });
  mkdirSync(dirname(out), { recursive: true });
  execFileSync("tar", ["--create", "--gzip", "--file", resolve(out), "--directory", work, NAME]);
} finally {
  rmSync(work, { recursive: true, force: true });
}
const { size } = statSync(out);
console.log(`${out}: ${(size / 1e6).toFixed(1)} MB`);
if (size > MOST_BYTES) {
  console.error(`That is over ${MOST_BYTES / 1e6} MB. An earlier release of Node is smaller.`);
  process.exitCode = 1;
}
