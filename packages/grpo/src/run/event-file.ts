/** TensorBoard's event files. Each record is an `Event` protocol buffer, framed as in a TFRecord file. */
import { appendFile, mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { explainWriteFailure } from "@proj/core";
import crc32c from "crc-32/crc32c.js";

/** The fields' numbers in TensorBoard's `event.proto` and `summary.proto`. */
const EVENT = { wallTime: 1, step: 2, fileVersion: 3, summary: 5, sessionLog: 7 };
const [SUMMARY_VALUE, VALUE_TAG, VALUE_NUMBER, SESSION_STATUS] = [1, 1, 2, 1];
const SESSION_START = 1;

function maskedChecksum(bytes: Uint8Array): Buffer {
  const sum = crc32c.buf(bytes);
  const masked = Buffer.alloc(4);
  masked.writeUInt32LE((((sum >>> 15) | (sum << 17)) + 0xa282ead8) >>> 0);
  return masked;
}

function record(event: BinaryWriter): Buffer {
  const [body, length] = [event.finish(), Buffer.alloc(8)];
  length.writeBigUInt64LE(BigInt(body.length));
  return Buffer.concat([length, maskedChecksum(length), body, maskedChecksum(body)]);
}

/** An event, up to the content of its `field`. */
function eventWith(field: number, step: number): BinaryWriter {
  const event = new BinaryWriter().tag(EVENT.wallTime, WireType.Bit64).double(Date.now() / 1000);
  if (step !== 0) event.tag(EVENT.step, WireType.Varint).int64(step);
  return event.tag(field, WireType.LengthDelimited);
}

/** It tells TensorBoard to drop what an earlier file has from `step` on, as a resumed run does with its logs. */
function opening(step: number): Buffer {
  const start = eventWith(EVENT.sessionLog, step).fork().tag(SESSION_STATUS, WireType.Varint);
  return Buffer.concat([
    record(eventWith(EVENT.fileVersion, 0).string("brain.Event:2")),
    record(start.int32(SESSION_START).join()),
  ]);
}

function scalars({ step, ...metrics }: { step: number }): Buffer {
  const event = eventWith(EVENT.summary, step).fork();
  for (const [name, value] of Object.entries(metrics)) {
    if (typeof value !== "number" || !Number.isFinite(Math.fround(value))) continue;
    event.tag(SUMMARY_VALUE, WireType.LengthDelimited).fork();
    event.tag(VALUE_TAG, WireType.LengthDelimited).string(name);
    event.tag(VALUE_NUMBER, WireType.Bit32).float(Math.fround(value)).join();
  }
  return record(event.join());
}

/** One process's events in a folder, which TensorBoard shows as one run. */
export class EventFile {
  readonly #path: string;
  #isBegun = false;

  constructor(folder: string) {
    this.#path = join(folder, `events.out.tfevents.${Date.now()}`);
  }

  /** Adds a row's numbers, at its step. */
  async append(row: { step: number }): Promise<void> {
    const bytes = this.#isBegun ? scalars(row) : Buffer.concat([opening(row.step), scalars(row)]);
    await mkdir(dirname(this.#path), { recursive: true })
      .then(() => appendFile(this.#path, bytes))
      .catch((error) => explainWriteFailure(this.#path, error));
    this.#isBegun = true;
  }
}
