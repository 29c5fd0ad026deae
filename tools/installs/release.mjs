import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, relative } from "node:path";
import { PACKAGES, ROOT, readManifest } from "../workspace.mjs";
import { copyRepository } from "./copy-repository.mjs";
import { writeProject } from "./project.mjs";
import { programOf, run, USER_ENV } from "./run.mjs";
import { withRegistry } from "./servers.mjs";
import { step } from "./steps.mjs";
import { trainOnce } from "./train-once.mjs";

const SCOPE = "@rehearsal";
const PREBUILDS = "packages/tensor/prebuilds";

function version(repository) {
  copyRepository(repository);
  run("npm run build:prebuilt", ROOT);
  cpSync(join(ROOT, PREBUILDS), join(repository, PREBUILDS), { recursive: true });
  // So that there is something to release, even just after a release.
  const bumps = PACKAGES.map(({ name }) => `"${name}": patch\n`).join("");
  writeFileSync(join(repository, ".changeset/rehearsal.md"), `---\n${bumps}---\n\nRehearse a release.\n`);
  run(`node tools/set-scope.mjs ${SCOPE}`, repository);
  run(
    "npm run release:version && git add --all && git commit --quiet --no-gpg-sign --message Version",
    repository,
  );
  return PACKAGES.map((before) => {
    const folder = join(repository, relative(ROOT, before.folder));
    const after = readManifest(folder);
    assert.equal(after.name, `${SCOPE}/${before.id}`);
    assert.notEqual(after.version, before.version);
    assert.ok(existsSync(join(folder, "CHANGELOG.md")), `${after.name} has no changelog.`);
    return after;
  });
}

function publish(repository, url) {
  const PATH = [dirname(programOf(readManifest(ROOT).packageManager)), USER_ENV.PATH].join(delimiter);
  // Both the scope's registry and the default one are ours, so nothing can be published anywhere else.
  writeFileSync(join(repository, ".npmrc"), npmrc(url));
  run("pnpm release:publish", repository, { PATH, npm_config_registry: url });
}

const npmrc = (url) => `${SCOPE}:registry=${url}\n${url.replace("http:", "")}:_authToken=any\n`;

export function checkRelease() {
  return step(
    "A copy changes its scope, is versioned and published, and trains from the registry",
    (folder) => {
      const [repository, project] = ["repository", "project"].map((name) => join(folder, name));
      const released = version(repository);
      return withRegistry(folder, (url) => {
        publish(repository, url);
        mkdirSync(project);
        writeProject(project);
        writeFileSync(join(project, ".npmrc"), npmrc(url));
        run(`npm install --prefer-offline ${SCOPE}/bench`, project);
        for (const { name, version } of released)
          assert.equal(readManifest(join(project, "node_modules", name)).version, version);
        trainOnce(project);
        return `${released.length} packages`;
      });
    },
  );
}
