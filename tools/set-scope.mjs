// Moves every package to another npm scope: in manifests, imports, the lockfile, changesets, API reports and docs.
//
//   node tools/set-scope.mjs @SCOPE
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { install, pnpm, ROOT, SCOPE } from "./workspace.mjs";

const [scope = ""] = process.argv.slice(2);
if (!/^@[a-z\d][a-z\d_-]*$/.test(scope)) {
  console.error(`"${scope}" is not a scope. Give one in lower case, as in: node tools/set-scope.mjs @acme`);
  process.exit(2);
}

const search = ["grep", "--untracked", "-I", "-lz", "--fixed-strings", SCOPE];
const paths = execFileSync("git", search, { cwd: ROOT, encoding: "utf8" }).split("\0").filter(Boolean);
const mention = new RegExp(`${SCOPE}(?![\\w-])`, "g");
for (const path of paths.map((name) => join(ROOT, name)).filter(existsSync))
  writeFileSync(path, readFileSync(path, "utf8").replace(mention, scope));

install();
// Imports are sorted by name, and lines have changed in length.
pnpm("format");
console.log(`Changed ${SCOPE} to ${scope} in ${paths.length} files.`);
