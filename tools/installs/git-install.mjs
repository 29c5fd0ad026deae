import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { copyRepository } from "./copy-repository.mjs";
import { writeProject } from "./project.mjs";
import { quoted, run } from "./run.mjs";
import { step } from "./steps.mjs";
import { trainOnce } from "./train-once.mjs";

export function checkGitInstall() {
  return step("npm installs the repository by its git URL, and proj-bench trains", (folder) => {
    const repository = join(folder, "repository");
    copyRepository(repository);
    writeProject(folder);
    run(`npm install ${quoted(`git+${pathToFileURL(repository)}`)}`, folder);
    trainOnce(folder);
  });
}
