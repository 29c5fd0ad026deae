/**
 * A compute shader. `code` sees each buffer under its name and each number in `args`. Sizes are
 * arguments, so that one pipeline serves every shape.
 */
export interface Kernel {
  name: string;
  /**
   * With it, an item of work has a workgroup of so many threads, and `code` defines
   * `fn run(item: u32, thread: u32)`. Without it, an item has one thread, and `fn run(item: u32)`.
   */
  threads?: number;
  /** The type of each buffer's elements. */
  reads: Record<string, string>;
  writes: Record<string, string>;
  args: Record<string, "u32" | "f32">;
  code: string;
}

export interface Pipeline {
  pipeline: GPUComputePipeline;
  layout: GPUBindGroupLayout;
  /** The buffers' names, in the order of their bindings, which follow that of the arguments. */
  buffers: string[];
  args: [name: string, type: "u32" | "f32"][];
}

/** The size of a workgroup whose threads have an item each. */
export const ITEMS_PER_GROUP = 128;

type Option = string | number | boolean;

/** Makes each variant of a kernel once, since pipelines are cached by their kernel. */
export function variants<A extends (Option | Option[])[]>(
  make: (...options: A) => Kernel,
): (...options: A) => Kernel {
  const made = new Map<string, Kernel>();
  return (...options) => {
    const key = options.join();
    if (!made.has(key)) made.set(key, make(...options));
    return made.get(key) as Kernel;
  };
}

/** Writes a loop out, so that what it indexes stays in registers with any compiler. */
export function unroll(count: number, line: (i: number) => string, separator = "\n"): string {
  return Array.from({ length: count }, (_, i) => line(i)).join(separator);
}

/** One dimension of a dispatch holds only 65,535 workgroups, so they are numbered over two. */
function source({ threads, reads, writes, args, code }: Kernel): string {
  const buffers = Object.entries({ ...reads, ...writes }).map(([name, element], i) => {
    const access = name in writes ? "read_write" : "read";
    return `@group(0) @binding(${i + 1}) var<storage, ${access}> ${name}: array<${element}>;`;
  });
  const [item, call] = threads ? ["group", "run(item, thread)"] : ["group * THREADS + thread", "run(item)"];
  return `
    struct Args { items: u32, ${Object.entries(args).map(([name, type]) => `${name}: ${type}`)} }
    @group(0) @binding(0) var<uniform> args: Args;
    ${buffers.join("\n")}
    const THREADS = ${threads ?? ITEMS_PER_GROUP}u;
    ${code}

    @compute @workgroup_size(THREADS)
    fn main(
      @builtin(workgroup_id) id: vec3u,
      @builtin(num_workgroups) grid: vec3u,
      @builtin(local_invocation_index) thread: u32,
    ) {
      let group = id.y * grid.x + id.x;
      let item = ${item};
      if (item < args.items) { ${call}; }
    }`;
}

export function compile(device: GPUDevice, kernel: Kernel): Pipeline {
  const buffers = Object.keys({ ...kernel.reads, ...kernel.writes });
  const kinds: GPUBufferBindingLayout[] = [
    { type: "uniform", hasDynamicOffset: true },
    ...buffers.map((name) => ({ type: name in kernel.writes ? "storage" : "read-only-storage" }) as const),
  ];
  const layout = device.createBindGroupLayout({
    entries: kinds.map((buffer, binding) => ({ binding, visibility: GPUShaderStage.COMPUTE, buffer })),
  });
  const label = kernel.name;
  const pipeline = device.createComputePipeline({
    label,
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module: device.createShaderModule({ label, code: source(kernel) }), entryPoint: "main" },
  });
  return { pipeline, layout, buffers, args: Object.entries(kernel.args) };
}
