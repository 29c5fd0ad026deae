/** What each package may import besides core: the table of docs/architecture.md. The app may import all. */
const STANDS_ON = {
  core: [],
  datasets: [],
  retrieval: [],
  tensor: [],
  models: ["tensor"],
  grpo: ["tensor", "models"],
  serve: ["models"],
  sapo: ["datasets", "retrieval", "tensor", "models", "grpo"],
  "memory-qa": ["datasets", "retrieval", "grpo"],
  "skill-library": ["retrieval", "models", "grpo"],
  "app-world": ["skill-library"],
  "bridge-retriever": ["datasets", "retrieval", "tensor", "models", "grpo"],
  cluster: ["tensor", "models", "grpo"],
};
STANDS_ON.agents = Object.keys(STANDS_ON);

/** Inside these, a folder may import only the folders before it. The files beside the folders may import any. */
const FOLDER_ORDERS = {
  "packages/agents/src": [
    "context",
    "runs",
    "models",
    "retrieval",
    "definition",
    "evaluation",
    "training",
    "studies",
    "cluster",
    "serving",
    "built-in",
    "calls",
  ],
  "packages/agents/src/built-in": [
    "chats",
    "search",
    "memory-qa",
    "memory-manager",
    "skills",
    "bridge",
    "docs",
    "judged",
    "rows",
    "own-agent",
    "grpo",
    "sft",
  ],
  "apps/bench/src": ["terminal", "report", "perf", "gpu", "commands"],
};

/** A folder that is not listed comes last, and nothing that is listed may import it. */
const folderRules = ([root, folders]) =>
  folders.map((folder, place) => ({
    name: `${folder}-imports-only-earlier-folders`,
    from: { path: `^${root}/${folder}/` },
    to: { path: `^${root}/`, pathNot: `^${root}/(${folders.slice(0, place + 1).join("|")})/` },
  }));

const oneOf = (names) => `^packages/(${names.join("|")})/`;

const rules = [
  ...Object.entries(FOLDER_ORDERS).flatMap(folderRules),
  ...Object.entries(STANDS_ON).map(([name, below]) => ({
    name: `${name}-imports-one-way`,
    from: { path: oneOf([name]) },
    to: { path: "^(packages|apps)/", pathNot: oneOf([name, "core", ...below]) },
  })),
  {
    name: "list-a-new-package-in-STANDS_ON",
    from: { path: "^packages/", pathNot: oneOf(Object.keys(STANDS_ON)) },
    to: {},
  },
  {
    name: "import-a-package-by-its-name",
    from: { path: "^((?:packages|apps)/[^/]+)/" },
    to: { path: "^packages/", pathNot: "^$1/", dependencyTypesNot: ["aliased-tsconfig"] },
  },
  {
    name: "no-cycle-at-run-time",
    from: {},
    to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only", "dynamic-import"] } },
  },
];

export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: "error" })),
  options: {
    includeOnly: "^(packages|apps)/[^/]+/src/",
    exclude: "\\.test(-util)?\\.ts$",
    tsConfig: { fileName: "tsconfig.json" },
    tsPreCompilationDeps: true,
  },
};
