import type { Context, Report } from "../command.js";
import { checkKernels } from "../gpu/check-kernels.js";
import { agreementTable, timingTables } from "../gpu/check-tables.js";
import { checkTraining } from "../gpu/check-training.js";
import { type Devices, openDevices } from "../gpu/devices.js";
import { type TimedShape, timeShape } from "../gpu/time-shape.js";
import { InputError } from "../input-error.js";
import { SHAPES, type ShapeName } from "../perf/shapes.js";
import { BACKEND } from "../settings/groups.js";
import { pick } from "../settings/settings.js";

interface Timings {
  shapes: TimedShape[];
  untimed: { shape: ShapeName; reason: string; failed: boolean }[];
}

const USUAL_SHAPES: ShapeName[] = ["smollm2-135m", "qwen2.5-1.5b", "qwen2.5-7b"];

function chooseShapes(names: readonly string[] = USUAL_SHAPES): ShapeName[] {
  if (names.join() === "none") return [];
  const unknown = names.find((name) => !Object.hasOwn(SHAPES, name));
  if (unknown === undefined) return names as ShapeName[];
  throw new InputError(
    `There is no shape "${unknown}". Choose from ${Object.keys(SHAPES).join(", ")}, or none.`,
  );
}

/** A shape that is too large for the device is no fault of the device's, and takes nothing from the others' figures. */
async function timeShapes(names: readonly ShapeName[], devices: Devices, context: Context): Promise<Timings> {
  const timings: Timings = { shapes: [], untimed: [] };
  for (const shape of names) {
    context.terminal.note(`Timing ${shape}.`);
    try {
      await devices.restart();
      timings.shapes.push(await timeShape(shape, devices, context));
    } catch (error) {
      context.signal.throwIfAborted();
      const { name, message } = error as Error;
      const tooLarge = /out of memory|memory budget/.test(message);
      if (name === "InputError" && !tooLarge) throw error;
      timings.untimed.push({ shape, reason: message, failed: !tooLarge });
    }
  }
  return timings;
}

export async function run(context: Context): Promise<Report> {
  const { settings, terminal, signal } = context;
  const names = chooseShapes(settings.shapes);
  const devices = await openDevices({ device: "gpu", ...pick(settings, BACKEND) });
  const { backend, device } = devices.tested;
  const isGpu = device.startsWith("gpu: ");
  terminal.note(`Checking ${backend} on ${device}.`);

  const kernels = await checkKernels(devices, signal);
  const training = await checkTraining(devices, signal);
  const { shapes, untimed } = await timeShapes(names, devices, context);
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
