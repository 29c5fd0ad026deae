/** The part of hnswlib-node in use. Its own types are absent wherever it failed to compile. */
export interface Graph {
  initIndex(options: { maxElements: number; m: number; efConstruction: number; randomSeed: number }): void;
  addPoint(point: number[], label: number): void;
  searchKnn(query: number[], k: number): { neighbors: number[] };
  getCurrentCount(): number;
  readIndex(path: string): Promise<boolean>;
  writeIndex(path: string): Promise<boolean>;
}

export interface Hnswlib {
  HierarchicalNSW: new (space: "ip", dimensions: number) => Graph;
}

/** Typed as any string, so that the compiler does not look for the package. */
const PACKAGE: string = "hnswlib-node";

let loading: Promise<Hnswlib | undefined> | undefined;

/** Gives nothing, and warns once, if the optional package is missing or was not compiled. */
export function loadHnswlib(): Promise<Hnswlib | undefined> {
  loading ??= import(PACKAGE).then(
    (module: { default: Hnswlib }) => module.default,
    (error: Error) => {
      process.emitWarning(
        `${PACKAGE} could not be loaded, so dense search scans every vector: exact, but slow on a large index. ` +
          "Install Python, make and a C++ compiler, then install the packages again.",
        { detail: error.message.split("\n")[0] },
      );
      return undefined;
    },
  );
  return loading;
}
