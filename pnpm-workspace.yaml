packages:
  - packages/*
  - apps/*
onlyBuiltDependencies:
  - esbuild
ignoredBuiltDependencies:
  - core-js
autoInstallPeers: false
