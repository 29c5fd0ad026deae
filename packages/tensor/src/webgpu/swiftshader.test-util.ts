import { existsSync, realpathSync } from "node:fs";
import { constants } from "node:os";
import { delimiter, dirname, join } from "node:path";

const MANIFEST = "vk_swiftshader_icd.json";
const RTLD_NODELETE = 0x1000;

/** Debian's `chromium` is a script in bin/ that starts the program in lib/chromium/. */
function findManifest() {
  const { PROJ_SWIFTSHADER_ICD: given, PATH = "" } = process.env;
  const programs = PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .filter(existsSync)
    .map((program) => dirname(realpathSync(program)));
  const beside = programs.flatMap((folder) => [
    join(folder, MANIFEST),
    join(folder, "../lib/chromium", MANIFEST),
  ]);
  const found = (given ? [given] : beside).find(existsSync);
  if (found) return found;
  throw new Error(
    `The webgpu tests need SwiftShader's ${MANIFEST}. Install Debian's chromium, or set PROJ_SWIFTSHADER_ICD to that file.`,
  );
}

/** LD_LIBRARY_PATH is read only when a process starts, but a library that is loaded is found by its name. */
function preload(library) {
  try {
    process.dlopen({ exports: {} }, library, constants.dlopen.RTLD_LAZY | RTLD_NODELETE);
  } catch (error) {
    if (!error.message.includes("did not self-register")) throw error;
  }
}

/** Makes SwiftShader the only Vulkan driver of this process and its children. Call it before `startWebgpu`. */
export function useSwiftShader() {
  const manifest = findManifest();
  if (process.env.VK_ICD_FILENAMES !== manifest) {
    process.env.VK_ICD_FILENAMES = manifest;
    process.env.LD_LIBRARY_PATH = [process.env.LD_LIBRARY_PATH, dirname(manifest)]
      .filter(Boolean)
      .join(delimiter);
  }
  // A machine without a GPU seldom has a Vulkan loader, and Chromium brings its own.
  const loader = join(dirname(manifest), "libvulkan.so.1");
  if (existsSync(loader)) preload(loader);
}
