name: Release

on:
  workflow_dispatch:

permissions:
  contents: read

concurrency: release

jobs:
  prebuild:
    uses: ./.github/workflows/prebuild.yml

  release:
    needs: prebuild
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/download-artifact@v4
        with:
          pattern: prebuilds-*
          merge-multiple: true
          path: packages/tensor/prebuilds
      - run: pnpm install --frozen-lockfile
      # With changesets waiting, this opens a pull request of new versions. With none, it publishes.
      - uses: changesets/action@v1
        with:
          version: pnpm release:version
          publish: pnpm release:publish
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
