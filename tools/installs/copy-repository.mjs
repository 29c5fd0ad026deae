import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../workspace.mjs";
import { run } from "./run.mjs";

/** Makes `folder` a repository whose one commit is the working tree as it stands. */
export function copyRepository(folder) {
  const names = run("git ls-files -z --cached --others --exclude-standard", ROOT).stdout.split("\0");
  for (const name of names.filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, name), join(folder, name));
  run("git init --quiet --initial-branch main", folder);
  run("git config user.name Test && git config user.email test@example.com", folder);
  run("git add --all && git commit --quiet --no-gpg-sign --message Copy", folder);
}
