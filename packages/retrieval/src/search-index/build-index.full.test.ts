import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { ROOT, tempFolder } from "#test-support";
import { inputError } from "../doubles.test-util.js";
import { built, contents } from "./folders.test-util.js";
import { openIndex } from "./open-index.js";

/** Runs a script in which `buildIndex` and `folder` are defined. */
function builder(folder, script, ...flags) {
  const source = `import { buildIndex } from "${new URL("../index.ts", import.meta.url)}";
    const folder = process.argv[1]; ${script}`;
  const child = spawn(
    process.execPath,
    [...flags, "--import=tsx", "--input-type=module", "-e", source, folder],
    {
      cwd: ROOT,
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  onTestFinished(() => child.kill("SIGKILL"));
  return child;
}

const dense = (stallAt) => `
  const passages = Array.from({ length: 70_000 }, (_, i) => ({ id: "p" + i, text: String(i) }));
  const embed = async ({ texts }) => {
    if (texts.includes("${stallAt}")) await new Promise(() => { console.log("stalled"); setInterval(() => {}, 1000); });
    return texts.map((i) => Float32Array.of(Math.cos(i), Math.sin(i)));
  };
  await (await buildIndex({ folder, passages, encoder: { name: "ring", fingerprint: "1", dimensions: 2, embed } })).close();`;

test("a live builder keeps its folder, and a killed one is resumed to the same bytes", async () => {
  const [folder, straight] = [tempFolder(), tempFolder()];
  const first = builder(folder, dense(66_000));
  await once(first.stdout, "data");
  await expect(built({ folder, passages: [] })).rejects.toEqual(inputError("Another build is using"));
  first.kill("SIGKILL");
  await once(first, "exit");
  await expect(openIndex({ folder })).rejects.toEqual(inputError("unfinished"));
  for (const target of [folder, straight])
    expect(await once(builder(target, dense()), "exit")).toEqual([0, null]);
  expect(contents(folder)).toEqual(contents(straight));
});

test("a corpus of over 2 GB streams through a heap of 200 MB", async () => {
  const folder = tempFolder();
  const script = `
    function* passages() {
      for (let i = 0; i < 22_000; i++) yield { id: "p" + i, text: "oneverylongword" + i + " ".repeat(100_000) };
    }
    await (await buildIndex({ folder, passages: passages() })).close();`;
  expect(await once(builder(folder, script, "--max-old-space-size=200"), "exit")).toEqual([0, null]);
  const index = await openIndex({ folder });
  const { hits } = await (await index.retriever({ kind: "bm25" })).search({
    query: "oneverylongword21999",
    topK: 1,
  });
  await index.close();
  expect(hits[0].id).toBe("p21999");
});
