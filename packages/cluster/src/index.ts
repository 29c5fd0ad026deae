export type { ClusterRun, RunOptions } from "./client/cluster-run.js";
export { type Cluster, type ClusterOptions, connectCluster } from "./client/connect-cluster.js";
export type { Notice } from "./protocol.js";
export type { Shared } from "./redis/blobs.js";
export { type ClusterExecutorOptions, clusterExecutor } from "./training/cluster-executor.js";
export { trainingService } from "./training/training-service.js";
export { runWorker, type WorkerOptions } from "./worker/run-worker.js";
export type { JobContext, Jobs, OpenService, Service } from "./worker/service.js";
