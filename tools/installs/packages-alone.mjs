import assert from "node:assert/strict";
import { installFromTarballs } from "./project.mjs";
import { readmeExample, runExample } from "./readme-example.mjs";
import { runModule } from "./run.mjs";
import { withRedis } from "./servers.mjs";
import { step } from "./steps.mjs";
import { trainOnce } from "./train-once.mjs";

const LIGHT = ["app-world", "datasets", "memory-qa", "retrieval", "skill-library"];
/** The others would only repeat these two's install scripts, which compile for half a minute. */
const WITH_SCRIPTS = ["retrieval", "tensor"];

/** TensorFlow.js and addons both load through `require`, whoever imports them. */
function heavyModules(name, folder) {
  const { stdout } = runModule(
    `import { createRequire } from "node:module";
    await import("${name}");
    console.log(JSON.stringify(Object.keys(createRequire(import.meta.url).cache)));`,
    folder,
  );
  return JSON.parse(stdout).filter((path) => /@tensorflow|\.node$/.test(path));
}

function checkAlone(manager, manifest, folder) {
  const { id, name, bin } = manifest;
  const flags = WITH_SCRIPTS.includes(id) ? "" : "--ignore-scripts";
  installFromTarballs({ folder, manager, names: [name], flags });
  if (bin) return trainOnce(folder);

  const heavy = heavyModules(name, folder);
  if (LIGHT.includes(id)) assert.deepEqual(heavy, [], `Importing it loads ${heavy[0]}`);
  if (id === "tensor")
    assert.notDeepEqual(heavy, [], "The search for heavy modules does not see TensorFlow.js.");

  const { source, imports } = readmeExample(manifest);
  if (imports.some((other) => other !== name))
    installFromTarballs({ folder, manager, names: imports, flags });
  if (id === "cluster") return withRedis(folder, (url) => runExample(folder, source, { REDIS_URL: url }));
  return runExample(folder, source);
}

export async function checkPackagesAlone(manager, packages) {
  for (const manifest of packages) {
    const does = manifest.bin ? "trains" : "runs its README's example";
    await step(`${manifest.name} installs alone with ${manager}, and ${does}`, (folder) =>
      checkAlone(manager, manifest, folder),
    );
  }
}
