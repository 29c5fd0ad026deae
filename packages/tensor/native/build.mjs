// Compiles the addon with the machine's C++ compiler alone: no Python, make or header download.
//
//   node native/build.mjs [--out FILE | --prebuild] [--optional] [--unless-prebuilt] [-- COMPILER FLAGS]
//
// With --optional a failure is a warning, so that the package still installs and runs slowly.
// --prebuild makes the binary that is packed for this platform, and --unless-prebuilt does nothing where that loads.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import headers from "node-api-headers";

const sources = dirname(fileURLToPath(import.meta.url));
const { values, positionals: extraFlags } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: "string", default: join(sources, "../build/kernels.node") },
    optional: { type: "boolean" },
    prebuild: { type: "boolean" },
    "unless-prebuilt": { type: "boolean" },
  },
});
const prebuilt = join(sources, `../prebuilds/${process.platform}-${process.arch}/kernels.node`);
const compiler = process.env.CXX || "c++";
const compile = (...args) => promisify(execFile)(compiler, [...args, ...extraFlags]);

const flags = [
  ...["-std=c++17", "-O3", "-fPIC", "-pthread", "-fvisibility=hidden", "-Wall", "-Wextra"],
  ...["-ffp-contract=off", "-fno-math-errno", "-fno-strict-aliasing", `-I${headers.include_dir}`],
];
const avx2 = ["-mavx2", "-mfma"];
const avx512 = [...avx2, "-mavx512f", "-mavx512dq", "-mavx512bw", "-mavx512vl"];
const avx512vnni = [...avx512, "-mavx512vnni"];
const avx512bf16 = [...avx512vnni, "-mavx512bf16"];

// Oldest first. Of a standard-library function that several objects define, the linker keeps the first.
function instructionSets(target) {
  if (/^(aarch64|arm64)/.test(target)) return { neon: [], neondot: ["-march=armv8.2-a+dotprod"] };
  if (!target.startsWith("x86_64")) return { portable: [] };
  return { portable: [], avx2, avx512, avx512vnni, avx512bf16, amx: [...avx512bf16, "-DMATRIX_UNIT"] };
}

async function fingerprint() {
  const hash = createHash("sha256").update([process.platform, process.arch, compiler, ...extraFlags].join());
  for (const name of (await readdir(sources)).sort()) hash.update(await readFile(join(sources, name)));
  return hash.digest("hex");
}

async function build(out) {
  const stamp = `${out}.sha256`;
  const wanted = await fingerprint();
  if (existsSync(out) && existsSync(stamp) && (await readFile(stamp, "utf8")) === wanted) return;

  const { stdout: target } = await compile("-dumpmachine");
  const units = [
    ["addon.cc"],
    ["threads.cc"],
    ...Object.entries(instructionSets(target)).map(([name, options]) => [
      "kernels.cc",
      `-DINSTRUCTION_SET=${name}`,
      ...options,
    ]),
  ];
  await mkdir(dirname(out), { recursive: true });
  const work = await mkdtemp(`${out}-`);
  try {
    const objects = await Promise.all(
      units.map(async ([source, ...options], i) => {
        const object = join(work, `${i}.o`);
        const { stderr } = await compile(...flags, ...options, "-c", join(sources, source), "-o", object);
        process.stderr.write(stderr);
        return object;
      }),
    );
    // The pool's threads outlive a worker that loaded the addon, so its code must stay mapped.
    const linking = target.includes("darwin") ? ["-undefined", "dynamic_lookup"] : ["-Wl,-z,nodelete"];
    // Another machine's C++ library may be older than this one's.
    if (values.prebuild && process.platform === "linux")
      linking.push("-static-libstdc++", "-static-libgcc", "-Wl,--exclude-libs,ALL", "-s");
    await compile("-shared", "-pthread", ...linking, ...objects, "-o", join(work, "addon"));
    await rename(join(work, "addon"), out);
    await writeFile(stamp, wanted);
  } finally {
    await rm(work, { recursive: true, force: true });
  }
}

function prebuiltLoads() {
  try {
    createRequire(import.meta.url)(prebuilt);
    return true;
  } catch {
    return false;
  }
}

try {
  if (!(values["unless-prebuilt"] && prebuiltLoads())) await build(values.prebuild ? prebuilt : values.out);
} catch (error) {
  console.error(`The native kernels did not compile with "${compiler}":\n${error.stderr || error.message}`);
  console.error("Install g++ 11 or clang 14 or later, or name one in CXX, and install again.");
  process.exitCode = values.optional ? 0 : 1;
}
