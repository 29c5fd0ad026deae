import { existsSync, readFileSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import { join } from "node:path";

/** The cores that this process may keep busy. Node 20 does not count a container's CPU quota. */
export function usableCores(cgroups = "/sys/fs/cgroup"): number {
  const quotaFiles = [["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]]
    .map((names) => names.map((name) => join(cgroups, name)))
    .find((paths) => paths.every(existsSync));
  const words = (quotaFiles ?? []).flatMap((path) => readFileSync(path, "utf8").trim().split(" "));
  const quota = Number(words[0]) / Number(words[1]);
  return Math.min(availableParallelism(), quota > 0 ? Math.max(1, Math.floor(quota)) : Infinity);
}

/** The bytes of memory that the machine, or the container, has in all. */
export function usableMemory(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity);
}
