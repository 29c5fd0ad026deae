import type { Traffic } from "../ops.js";
import { BindGroups } from "./bind-groups.js";
import { ALIGNMENT, type Binding, type Block, type BufferPool } from "./buffer-pool.js";
import { Faults } from "./faults.js";
import { compile, ITEMS_PER_GROUP, type Kernel, type Pipeline } from "./kernel.js";
import { napUntil } from "./nap-until.js";

/** The device starts on one batch while the host records the next. */
const BATCH_DISPATCHES = 64;

/** Records dispatches, submits them in batches, and moves bytes in order with them. */
export class Commands {
  readonly traffic: Traffic = { dispatches: 0, submissions: 0, readBacks: 0, bytesUploaded: 0, bytesRead: 0 };
  readonly faults: Faults;
  /** The most workgroups in one dimension of a dispatch. */
  gridLimit: number;
  /** The most buffers that a kernel may bind, which is at least 8. */
  readonly bufferLimit: number;
  readonly #device: GPUDevice;
  readonly #pool: BufferPool;
  readonly #pipelines = new Map<Kernel, Pipeline>();
  readonly #bindGroups: BindGroups;
  readonly #args = new DataView(new ArrayBuffer(BATCH_DISPATCHES * ALIGNMENT));
  readonly #argsBuffer: GPUBuffer;
  /** Stands in for an input that a dispatch does not have. */
  readonly #nothing: Binding;
  /** The reads that were asked for together, which share one wait. */
  #reading?: { copies: GPUBuffer[]; mapped: Promise<void> };
  #batch?: { encoder: GPUCommandEncoder; pass: GPUComputePassEncoder; dispatches: number };

  constructor(device: GPUDevice, pool: BufferPool) {
    this.faults = new Faults(device);
    this.gridLimit = device.limits.maxComputeWorkgroupsPerDimension;
    this.bufferLimit = device.limits.maxStorageBuffersPerShaderStage;
    this.#device = device;
    this.#pool = pool;
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.#argsBuffer = device.createBuffer({ size: this.#args.byteLength, usage });
    this.#bindGroups = new BindGroups(device, this.#argsBuffer);
    this.#nothing = { block: pool.acquire(ALIGNMENT, "weight"), offset: 0 };
  }

  run(
    kernel: Kernel,
    items: number,
    buffers: Record<string, Binding | undefined>,
    args: Record<string, number> = {},
  ): void {
    if (items === 0) return;
    const compiled = this.#pipelineOf(kernel);
    const bindGroup = this.#bindGroups.get(
      compiled,
      compiled.buffers.map((name) => buffers[name] ?? this.#nothing),
    );
    if (!this.#batch) {
      const encoder = this.#device.createCommandEncoder();
      this.#batch = { encoder, pass: encoder.beginComputePass(), dispatches: 0 };
    }
    const start = this.#batch.dispatches++ * ALIGNMENT;
    this.#args.setUint32(start, items, true);
    let at = start;
    for (const [name, type] of compiled.args) {
      at += 4;
      if (type === "f32") this.#args.setFloat32(at, args[name] ?? 0, true);
      else this.#args.setUint32(at, args[name] ?? 0, true);
    }
    const groups = kernel.threads ? items : Math.ceil(items / ITEMS_PER_GROUP);
    const lines = Math.ceil(groups / this.gridLimit);
    const { pass } = this.#batch;
    pass.setPipeline(compiled.pipeline);
    pass.setBindGroup(0, bindGroup, [start]);
    pass.dispatchWorkgroups(Math.ceil(groups / lines), lines);
    this.traffic.dispatches++;
    if (this.#batch.dispatches === BATCH_DISPATCHES) this.submit();
  }

  submit(): void {
    if (this.#batch) {
      const { encoder, pass, dispatches } = this.#batch;
      this.#batch = undefined;
      pass.end();
      this.#write(this.#argsBuffer, 0, new Uint8Array(this.#args.buffer, 0, dispatches * ALIGNMENT));
      this.#device.queue.submit([encoder.finish()]);
      this.traffic.submissions++;
    }
    this.#pool.batch++;
  }

  /**
   * An upload takes effect before the batch that is being recorded runs. So the block must not have been acquired as
   * a "result", since that batch may still use such a block.
   */
  upload({ block, offset }: Binding, values: ArrayBufferView): void {
    this.#write(block.buffer, offset, values);
  }

  /** The first bytes of each block, end to end. */
  async read(sources: readonly { block: Block; bytes: number }[]): Promise<ArrayBuffer> {
    this.submit();
    const encoder = this.#device.createCommandEncoder();
    const copies = sources.map(({ block, bytes }) => {
      const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
      const copy = this.#device.createBuffer({ size: bytes, usage });
      encoder.copyBufferToBuffer(block.buffer, 0, copy, 0, bytes);
      return copy;
    });
    this.#device.queue.submit([encoder.finish()]);
    const joined = new Uint8Array(sources.reduce((sum, { bytes }) => sum + bytes, 0));
    this.traffic.submissions++;
    this.traffic.bytesRead += joined.length;
    this.#reading ??= { copies: [], mapped: Promise.resolve().then(() => this.#mapCopies()) };
    this.#reading.copies.push(...copies);
    try {
      await this.#reading.mapped;
      let filled = 0;
      for (const copy of copies) {
        joined.set(new Uint8Array(copy.getMappedRange()), filled);
        filled += copy.size;
      }
      return joined.buffer;
    } finally {
      for (const copy of copies) copy.destroy();
    }
  }

  /** Waits for all work so far. It reads, because `onSubmittedWorkDone` also resolves on a lost device. */
  async finish(): Promise<void> {
    await this.read([{ block: this.#nothing.block, bytes: 4 }]);
  }

  #mapCopies(): Promise<void> {
    const copies = this.#reading?.copies ?? [];
    this.#reading = undefined;
    this.traffic.readBacks++;
    return napUntil(this.faults.check(Promise.all(copies.map((copy) => copy.mapAsync(GPUMapMode.READ)))));
  }

  #write(buffer: GPUBuffer, offset: number, values: ArrayBufferView): void {
    this.#device.queue.writeBuffer(buffer, offset, values.buffer, values.byteOffset, values.byteLength);
    this.traffic.bytesUploaded += values.byteLength;
  }

  #pipelineOf(kernel: Kernel): Pipeline {
    if (!this.#pipelines.has(kernel)) this.#pipelines.set(kernel, compile(this.#device, kernel));
    return this.#pipelines.get(kernel) as Pipeline;
  }
}
