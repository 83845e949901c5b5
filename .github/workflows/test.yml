name: Test
on:
  # A release's tag is tested through release.yml, which calls this workflow.
  push:
    branches: ["**"]
  pull_request:
  workflow_call:
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os:
          - ubuntu-latest
          - ubuntu-24.04-arm
          - macos-15-intel
          - macos-latest
          - windows-latest
          - windows-11-arm
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: cargo test --locked --no-fail-fast
  action:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - name: Pass on assets that are up to date
        uses: ./
        with:
          command: build
          files: tests/compatibility/v1
      - name: Fail on a golden that differs, and keep its picture
        id: different
        continue-on-error: true
        uses: ./
        with:
          command: check
          files: tests/compatibility/v1/seed.png
          options: --seed 2
      - name: Check that it failed
        shell: bash
        run: test "$OUTCOME" = failure
        env:
          OUTCOME: ${{ steps.different.outcome }}
  platforms:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/platforms
  outside-programs:
    runs-on: ubuntu-latest
    # Pinned, because this job fails on any warning, and each new clippy has new ones.
    container: rust:1.95.0-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$PWD"
      - run: rustup component add clippy rustfmt
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
  installs:
    runs-on: ubuntu-latest
    container: rust:1.95.0-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/installs
