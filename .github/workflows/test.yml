name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  unit:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      - run: npx vitest run --project 'unit*'
        env:
          # With CI set, a test fails where it lacks a Linux tool, such as Wine or a network namespace. Here it skips.
          CI: ""

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      - name: API suite, with renames, deletes, letter case and shims
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} npm run test:electron
      - name: Every editor test
        if: runner.os == 'Linux'
        run: xvfb-run -a -s '-screen 0 1600x1000x24' npx vitest run --project editor
        env:
          SKILLGAUGE_TEST_EDITOR: desktop

  package:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      - run: npm run package && npm run lint && npm run typecheck
      - uses: actions/upload-artifact@v4
        with:
          name: skillgauge.vsix
          path: skillgauge.vsix
