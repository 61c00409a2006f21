# Runs all checks on Linux, and the command-line tests on macOS and Windows.
name: check

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: check-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  all:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          # One test installs from this checkout, which cargo cannot do from a shallow one.
          fetch-depth: 0
      - uses: Swatinem/rust-cache@v2
      - uses: mamba-org/setup-micromamba@v2
      - run: tests/install-tools --yes
      - run: .ci/run

  command-line:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-latest, tools: brew install bash pandoc }
          - { os: windows-latest, tools: choco install --no-progress pandoc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: Swatinem/rust-cache@v2
      - run: ${{ matrix.tools }}
      - run: cargo test --locked --no-fail-fast
