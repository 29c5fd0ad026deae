packages:
  - packages/*
  - apps/*
onlyBuiltDependencies:
  - esbuild
  - hnswlib-node
ignoredBuiltDependencies:
  - core-js
updateNotifier: false
autoInstallPeers: false
