import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { tempFolder } from "#test-support";
import { EventFile } from "./event-file.js";

/** What TensorBoard's own `RecordWriter` makes of its version, a start at step 3, and that step's reward of 0.5. */
const EXPECTED =
  "1800000000000000a37f4b220900000000000000401a0d627261696e2e4576656e743a32ff2ee0e70f000000000000006d532b0909000000000000004010033a0208014a313ef81c00000000000000c8c1951d09000000000000004010032a0f0a0d0a06726577617264150000003fb8bce379";

it("writes the bytes that TensorBoard does, and only of finite numbers", async () => {
  vi.setSystemTime(2000);
  onTestFinished(() => vi.useRealTimers());
  const folder = tempFolder();
  await new EventFile(folder).append({ step: 3, reward: 0.5, refused: "why", loss: NaN, kl: null });
  expect(readdirSync(folder)).toEqual(["events.out.tfevents.2000"]);
  expect(readFileSync(join(folder, "events.out.tfevents.2000"), "hex")).toBe(EXPECTED);
});
