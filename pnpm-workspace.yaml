packages:
  - packages/*
  - apps/*
onlyBuiltDependencies:
  - esbuild
ignoredBuiltDependencies:
  - core-js
updateNotifier: false
autoInstallPeers: false
