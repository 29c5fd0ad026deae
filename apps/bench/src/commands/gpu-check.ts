import { modelOptions } from "@proj/agents/models";
import { backendOptions } from "@proj/agents/terminal";
import { InputError, option, pick } from "@proj/core";
import { z } from "zod";
import { checkKernels } from "../gpu/check-kernels.js";
import { agreementTable, timingTables } from "../gpu/check-tables.js";
import { checkTraining } from "../gpu/check-training.js";
import { type Devices, openDevices } from "../gpu/devices.js";
import { type ShapeTiming, type TimedShape, timeShape } from "../gpu/time-shape.js";
import { SHAPE_NAMES, SHAPES, type ShapeName } from "../perf/shapes.js";
import { stepOptions, timingOptions } from "../perf/timing.js";
import type { Invocation, Report } from "./command.js";

interface Timings {
  shapes: TimedShape[];
  untimed: { shape: ShapeName; reason: string; failed: boolean }[];
}

const own = {
  shapes: option
    .list(option.text, "names")
    .default(["smollm2-135m", "qwen2.5-1.5b", "qwen2.5-7b"])
    .describe("shapes to time, with commas between; there are also tiny and none"),
  ...pick(modelOptions, ["precision", "maxMemory"]),
};

export const options = { Common: { ...own, ...stepOptions }, Machine: backendOptions };

function chooseShapes(names: readonly string[]): ShapeName[] {
  if (names.join() === "none") return [];
  const unknown = names.find((name) => !Object.hasOwn(SHAPES, name));
  if (unknown === undefined) return names as ShapeName[];
  throw new InputError(`There is no shape "${unknown}". Choose from ${SHAPE_NAMES.join(", ")}, or none.`);
}

/** A shape that is too large for the device is no fault of the device's, and takes nothing from the others' figures. */
async function timeShapes(
  names: readonly ShapeName[],
  devices: Devices,
  timing: ShapeTiming,
): Promise<Timings> {
  const timings: Timings = { shapes: [], untimed: [] };
  for (const shape of names) {
    timing.terminal.note(`Timing ${shape}.`);
    try {
      await devices.restart();
      timings.shapes.push(await timeShape(shape, devices, timing));
    } catch (error) {
      timing.signal.throwIfAborted();
      const { name, message } = error as Error;
      const tooLarge = /out of memory|memory budget/.test(message);
      if (name === "InputError" && !tooLarge) throw error;
      timings.untimed.push({ shape, reason: message, failed: !tooLarge });
    }
  }
  return timings;
}

export async function run({ given, terminal, call: { signal } }: Invocation): Promise<Report> {
  const { shapes: named, ...sizes } = z.object({ ...own, ...timingOptions }).parse(given);
  const names = chooseShapes(named);
  const devices = await openDevices({ device: "gpu", ...pick(given, Object.keys(backendOptions)) });
  const { backend, device } = devices.tested;
  const isGpu = device.startsWith("gpu: ");
  terminal.note(`Checking ${backend} on ${device}.`);

  const kernels = await checkKernels(devices, signal);
  const training = await checkTraining(devices, signal);
  const { shapes, untimed } = await timeShapes(names, devices, { ...sizes, terminal, signal });
  const checks = [...kernels, ...training, ...shapes.flatMap((timed) => timed.kernels)];
  const passed = checks.every((check) => check.passed) && !untimed.some(({ failed }) => failed);
  const text = [
    agreementTable("kernel, against its plain definition", kernels),
    agreementTable("three GRPO steps, against the processor's", training),
    ...timingTables(shapes),
    ...untimed.map(({ shape, reason }) => `${shape} was not timed. ${reason}`),
    `${passed ? "Passed" : "FAILED"}: ${backend} on ${device}.`,
    ...(isGpu ? [] : ["That is a processor, so none of these figures is a GPU's."]),
  ];
  return {
    json: { passed, isGpu, ...devices.tested, node: process.version, kernels, training, shapes, untimed },
    text: text.join("\n"),
    exitCode: passed ? 0 : 1,
  };
}
