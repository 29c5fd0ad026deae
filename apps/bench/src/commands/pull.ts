import { basename } from "node:path";
import { pullDataset } from "@proj/datasets";
import type { Context, Report } from "../command.js";

export async function run({ args, settings, terminal, signal }: Context): Promise<Report> {
  const pulled = await pullDataset({
    name: args[0] as string,
    folder: settings.out ?? "data",
    signal,
    onProgress: ({ path, received, total }) =>
      terminal.progress(
        `Downloading ${basename(path)}, kB`,
        Math.floor(received / 1e3),
        total && Math.floor(total / 1e3),
      ),
  });
  const lines = pulled.paths.map((path) =>
    pulled.kept.includes(path) ? `${path} was already there.` : `Wrote ${path}.`,
  );
  return { json: pulled, text: [...lines, pulled.credit].join("\n") };
}
