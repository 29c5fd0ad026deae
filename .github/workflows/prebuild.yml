name: Prebuild

on:
  workflow_call:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  addon:
    strategy:
      matrix:
        # The oldest runners, since a binary needs the C library that it was built with.
        runner: [ubuntu-22.04, ubuntu-22.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm run setup
      - run: npm run build:prebuilt
      - name: Test the prebuilt addon in place of the compiled one
        run: |
          rm -r packages/tensor/build
          npx vitest run --project quick packages/tensor
      - uses: actions/upload-artifact@v4
        with:
          name: prebuilds-${{ matrix.runner }}
          path: packages/tensor/prebuilds
          if-no-files-found: error
