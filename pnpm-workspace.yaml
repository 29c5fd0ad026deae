packages:
  - packages/*
  - apps/*
onlyBuiltDependencies:
  - esbuild
  - hnswlib-node
ignoredBuiltDependencies:
  - "@tensorflow/tfjs-node-gpu"
  - core-js
  - msgpackr-extract
  - webgpu
updateNotifier: false
autoInstallPeers: false
