// Compiles the binding of @tensorflow/tfjs-node-gpu against a libtensorflow of your choice, in place
// of the TensorFlow 2.9 that its installer downloads. The package itself is left as it is.
//
//   node native/build-tensorflow.mjs PREFIX [--out FILE]
//
// PREFIX holds include/ and lib/: a conda environment, or TensorFlow's C archive unpacked.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import headers from "node-api-headers";

const PEER = "@tensorflow/tfjs-node-gpu";

function refuse(message) {
  console.error(message);
  process.exit(2);
}

function bindingSources() {
  try {
    const folder = dirname(createRequire(import.meta.url).resolve(`${PEER}/package.json`));
    return ["tfjs_backend.cc", "tfjs_binding.cc"].map((name) => join(folder, "binding", name));
  } catch {
    return refuse(`The binding's sources are missing. Run: npm install --ignore-scripts ${PEER}`);
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: "string", default: fileURLToPath(new URL("../build/tensorflow.node", import.meta.url)) },
  },
});
if (positionals.length !== 1) refuse("Usage: node build-tensorflow.mjs PREFIX [--out FILE]");
const [include, lib] = ["include", "lib"].map((name) => resolve(positionals[0], name));
for (const path of [join(include, "tensorflow/c/eager/c_api.h"), join(lib, "libtensorflow.so")]) {
  if (!existsSync(path)) refuse(`${path} is missing. Name a folder that holds libtensorflow for Linux.`);
}

const compiler = process.env.CXX || "c++";
const partial = `${values.out}.${process.pid}.partial`;
const flags = [
  ...["-std=c++17", "-O2", "-fPIC", "-shared", "-w", "-DNAPI_VERSION=8"],
  ...[`-I${headers.include_dir}`, `-I${include}`, ...bindingSources()],
  ...[`-L${lib}`, `-Wl,-rpath,${lib}`, "-ltensorflow", "-ltensorflow_framework", "-o", partial],
];
mkdirSync(dirname(values.out), { recursive: true });
try {
  execFileSync(compiler, flags, { stdio: "inherit" });
} catch {
  console.error(`The binding did not compile with "${compiler}". Install g++, or name a compiler in CXX.`);
  process.exit(1);
}
renameSync(partial, values.out);
console.log(`Built ${values.out}`);
