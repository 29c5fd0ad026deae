import { expect, test } from "vitest";
import { tempFolder } from "#test-support";
import { FolderFiles } from "./files.js";
import { CHECKPOINT, emptyManifest, readManifest, writeCheckpoint } from "./manifest.js";

test("a manifest that a builder keeps replacing is always read whole", async () => {
  const files = new FolderFiles(tempFolder(), []);
  const write = (fingerprint) => writeCheckpoint(files, { ...emptyManifest(), fingerprint });
  const [short, long] = ["a", "b".repeat(500)];
  await write(short);
  const seen = new Set();
  let isBuilding = true;
  const readers = Array.from({ length: 8 }, async () => {
    while (isBuilding)
      seen.add(await readManifest(files, CHECKPOINT).then((read) => read.fingerprint, String));
  });
  for (let i = 0; i < 40; i++) await write(i % 2 ? short : long);
  isBuilding = false;
  await Promise.all(readers);
  expect(seen).toEqual(new Set([short, long]));
});
