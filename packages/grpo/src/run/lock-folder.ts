import { randomUUID } from "node:crypto";
import { readdir, readFile, rm, stat, utimes, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { InputError } from "@proj/tensor";

const HEARTBEAT_MS = 5000;
/** Another machine's process cannot be looked at, so its lock lasts this long after its last heartbeat. */
const STALE_MS = 60_000;
const LOCK = /^\.lock-(?<pid>\d+)-(?<started>\d*)-[0-9a-f]{8}-(?<host>.*)$/;

const host = encodeURIComponent(hostname());

/** On Linux, when a process started, which tells it from a later one with its id; "dead" for a zombie. */
async function startTime(pid: number): Promise<string> {
  const line = await readFile(`/proc/${pid}/stat`, "utf8").catch(() => "");
  const fields = line.slice(line.lastIndexOf(")") + 2).split(" ");
  return fields[0] === "Z" ? "dead" : (fields[19] ?? "");
}

async function isHeld(path: string, owner: Record<string, string>): Promise<boolean> {
  if (owner.host !== host)
    return stat(path).then(
      ({ mtimeMs }) => Date.now() - mtimeMs < STALE_MS,
      () => false,
    );
  try {
    process.kill(Number(owner.pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
  return (await startTime(Number(owner.pid))) === owner.started;
}

/**
 * Claims a folder, and gives the function that lets it go. Each claimant first adds an empty file
 * named after itself and then looks for others, so of two that race at least one sees the other.
 * A dead process's claim is removed at once.
 */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  const own = join(
    folder,
    `.lock-${process.pid}-${await startTime(process.pid)}-${randomUUID().slice(0, 8)}-${host}`,
  );
  await writeFile(own, "");
  const heartbeat = setInterval(
    () => utimes(own, new Date(), new Date()).catch(() => {}),
    HEARTBEAT_MS,
  ).unref();
  const unlock = (): Promise<void> => {
    clearInterval(heartbeat);
    return rm(own, { force: true });
  };
  for (const name of await readdir(folder)) {
    const path = join(folder, name);
    const owner = LOCK.exec(name)?.groups;
    if (!owner || path === own) continue;
    if (await isHeld(path, owner)) {
      await unlock();
      throw new InputError(
        `${folder} is in use by process ${owner.pid} on ${owner.host}. Stop that run, or choose another folder.`,
      );
    }
    await rm(path, { force: true });
  }
  return unlock;
}
