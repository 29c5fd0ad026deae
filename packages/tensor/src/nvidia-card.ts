import { execFileSync } from "node:child_process";

export interface NvidiaCard {
  name: string;
  memoryBytes?: number;
  usedBytes?: number;
  /** Such as 9.0. */
  computeCapability: number;
}

const bytes = (mebibytes?: string): number | undefined => Number(mebibytes) * 2 ** 20 || undefined;

/** The first card that CUDA may use, as the driver's own program describes it. */
export function nvidiaCard(): NvidiaCard | undefined {
  const [first] = (process.env.CUDA_VISIBLE_DEVICES ?? "0").split(",");
  const fields = "name,memory.total,memory.used,compute_cap";
  try {
    const args = [`--id=${first}`, `--query-gpu=${fields}`, "--format=csv,noheader,nounits"];
    const line = execFileSync("nvidia-smi", args, { encoding: "utf8", stdio: "pipe", timeout: 10_000 });
    const [name = "", total, used, capability] = line.trim().split(", ");
    return { name, memoryBytes: bytes(total), usedBytes: bytes(used), computeCapability: Number(capability) };
  } catch {
    return undefined;
  }
}
