# A tag such as v1.2.3 makes a draft release. Started by hand, this only builds the files.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    name: ${{ matrix.target }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The containers have glibc 2.28, so that the program runs on older systems too.
          - target: x86_64-unknown-linux-gnu
            runner: ubuntu-24.04
            container: quay.io/pypa/manylinux_2_28_x86_64
          - target: aarch64-unknown-linux-gnu
            runner: ubuntu-24.04-arm
            container: quay.io/pypa/manylinux_2_28_aarch64
          - target: x86_64-apple-darwin
            runner: macos-15-intel
          - target: aarch64-apple-darwin
            runner: macos-15
          - target: x86_64-pc-windows-msvc
            runner: windows-2025
          - target: aarch64-pc-windows-msvc
            runner: windows-11-arm
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      # The one that test.yml runs every check with.
      RUST: 1.95.0
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Set up rustup and Python in the container
        if: runner.os == 'Linux'
        run: |
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs |
            sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
          echo /opt/python/cp313-cp313/bin >> "$GITHUB_PATH"
      - uses: actions/setup-python@v6
        if: runner.os != 'Linux'
        with:
          python-version: "3.13"
      - name: Install Rust and maturin
        run: |
          rustup toolchain install "$RUST-$TARGET" --profile minimal --no-self-update
          rustup default "$RUST-$TARGET"
          python -m pip install --requirement scripts/requirements.txt

      - name: Link the C runtime in, so that users need not install it
        if: runner.os == 'Windows'
        run: echo "RUSTFLAGS=-C target-feature=+crt-static" >> "$GITHUB_ENV"

      - name: Build and try the wheel and the archive
        run: |
          options=(--out dist)
          if [ "$GITHUB_REF_TYPE" = tag ]; then
            options+=(--tag "$GITHUB_REF_NAME")
          fi
          if [ "$RUNNER_OS" = Linux ]; then
            options+=(--compatibility manylinux_2_28)
          fi
          python scripts/release.py "${options[@]}"
      - uses: actions/upload-artifact@v7
        with:
          name: built-${{ matrix.target }}
          path: dist/lifegif-*
          if-no-files-found: error

  gather:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: pipx run --spec "$(cat scripts/requirements.txt)" maturin sdist --out dist
      - uses: actions/download-artifact@v8
        with:
          pattern: built-*
          merge-multiple: true
          path: dist
      - run: python3 scripts/checksums.py dist
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: dist

  # The only job that may write, and it runs none of the project's code.
  draft:
    if: github.event_name == 'push'
    needs: [test, gather]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
          path: dist
      - name: Make a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NOTES: >-
            These programs hold an H.264 encoder, and come with no patent licence for it.
            See NOTICE-H264.txt in each archive and wheel.
        run: >-
          gh release create "$GITHUB_REF_NAME" dist/*
          --draft --verify-tag --title "$GITHUB_REF_NAME" --notes "$NOTES"
