import { tf, usableMemory, useBackend } from "@proj/tensor";
import manifest from "../../package.json" with { type: "json" };
import type { Context, Report } from "../command.js";
import { BACKEND } from "../settings/groups.js";
import { pick } from "../settings/settings.js";
import { table } from "../terminal/tables.js";

export async function run({ settings }: Context): Promise<Report> {
  const json = {
    version: manifest.version,
    node: process.version,
    tensorflowJs: tf.version.tfjs,
    platform: `${process.platform} ${process.arch}`,
    ...(await useBackend(pick(settings, BACKEND))),
    memoryBytes: usableMemory(),
  };
  return { json, text: table(Object.entries(json).map(([name, value]) => [name, String(value)])) };
}
