// Compares each package's public API, as built, with its report in api/. With --write it updates the reports.
//
//   node tools/api-reports.mjs [--write]
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { PACKAGES, ROOT } from "./workspace.mjs";

const { write = false } = parseArgs({ options: { write: { type: "boolean" } } }).values;
const [reportFolder, reportTempFolder] = ["api", "build/api"].map((name) => join(ROOT, name));

function configOf({ folder, id, exports }) {
  return ExtractorConfig.prepare({
    packageJsonFullPath: join(folder, "package.json"),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: join(folder, exports["."].types),
      compiler: { overrideTsconfig: { extends: join(ROOT, "tsconfig.base.json"), files: [] } },
      // A type that users only meet inside another is part of the API too.
      apiReport: {
        enabled: true,
        reportFileName: id,
        reportFolder,
        reportTempFolder,
        includeForgottenExports: true,
      },
      newlineKind: "lf",
      messages: { compilerMessageReporting: { default: { logLevel: "error" } } },
    },
  });
}

const configs = PACKAGES.filter(({ bin }) => !bin).map(configOf);
const additionalEntryPoints = configs.map((config) => config.mainEntryPointFilePath);
const compilerState = CompilerState.create(configs[0], { additionalEntryPoints });
mkdirSync(reportFolder, { recursive: true });

for (const config of configs) {
  const { errorCount, apiReportChanged } = Extractor.invoke(config, {
    compilerState,
    localBuild: write,
    printApiReportDiff: !write,
    messageCallback(message) {
      // Its notices are about itself, or advise a way of updating that is not ours.
      message.handled = message.logLevel !== "error" && message.messageId !== "console-api-report-diff";
    },
  });
  const stale = apiReportChanged && !write;
  if (stale)
    console.error(`The API of ${config.packageJson.name} has changed. If that is meant, run: npm run api`);
  if (stale || errorCount > 0) process.exitCode = 1;
}
