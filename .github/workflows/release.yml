# Builds the command, the wheel and the npm tarball for each platform and tries each, builds the page and the phones'
# libraries, and uploads them all as the artifact `release`, with their checksums. It publishes nothing.
# This workflow has never been run. Of its platforms, only x86-64 Linux has been built and tested, by `.ci/run`.
name: Release builds

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUST_VERSION: 1.95.0
  # So that Windows needs no Visual C++ Redistributable.
  CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static

jobs:
  packages:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x64, runner: ubuntu-24.04 }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm }
          - { platform: macos-x64, runner: macos-15-intel }
          - { platform: macos-arm64, runner: macos-15 }
          - { platform: windows-x64, runner: windows-2025 }
    env:
      PLATFORM: ${{ matrix.platform }}
      EXE: ${{ startsWith(matrix.platform, 'windows') && '.exe' || '' }}
    steps:
      # The wheel's licence is a symbolic link.
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Install Rust
        run: |
          rustup toolchain install "$RUST_VERSION" --profile minimal --target wasm32-unknown-unknown
          rustup default "$RUST_VERSION"

      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - name: Build all three for glibc 2.17, and run them on it
        if: runner.os == 'Linux'
        run: scripts/linux/build
      - name: Build all three
        if: runner.os != 'Linux'
        run: |
          mkdir dist
          cargo build --locked --release
          cp "target/release/counterfoil$EXE" dist/
          python -m pip wheel ./bindings-python -w dist --config-settings build-args=--locked
          cd bindings-node
          npm ci
          npm run build
          npm pack --pack-destination ../dist

      - name: Try the command
        run: dist/counterfoil audit examples/evidence/day --key examples/evidence/keys.json
      - name: Try the wheel
        run: |
          python -m pip install --no-index dist/*.whl
          python examples/python/verify_refund.py | grep "^trust-record.json: valid"
      - name: Try the addon
        working-directory: examples/node
        run: |
          npm install --no-save ../../dist/counterfoil-*.tgz
          node -p 'require("counterfoil").ENGINE' | grep "^addon"
          node verify-refund.mjs | grep "^trust-record.json: valid"

      # The command goes in an archive, since an artifact does not keep a file's permission to run.
      - name: Name the files for their platform
        working-directory: dist
        run: |
          mv counterfoil-*.tgz "counterfoil-node-$PLATFORM.tgz"
          cp ../LICENSE .
          tar -czf "counterfoil-$PLATFORM.tar.gz" "counterfoil$EXE" LICENSE
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.platform }}
          path: dist/counterfoil-*
          if-no-files-found: error

  page:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Install Rust
        run: |
          rustup toolchain install "$RUST_VERSION" --profile minimal --target wasm32-unknown-unknown
          rustup default "$RUST_VERSION"
      - run: web/build
      - uses: actions/upload-artifact@v4
        with:
          name: part-page
          path: web/dist/counterfoil.html
          if-no-files-found: error

  phones:
    name: ${{ matrix.system }}, ${{ matrix.build }}
    runs-on: ${{ matrix.system == 'ios' && 'macos-15' || 'ubuntu-24.04' }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [ios, android]
        build: [full, verify-only]
    env:
      BUILD: ${{ matrix.build }}
      COUNTERFOIL_VERIFY_ONLY: ${{ matrix.build == 'verify-only' && '1' || '0' }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install Rust
        run: |
          rustup toolchain install "$RUST_VERSION" --profile minimal
          rustup default "$RUST_VERSION"
          mkdir dist
      - name: Build the XCFramework, in its Swift package
        if: matrix.system == 'ios'
        run: |
          rustup target add aarch64-apple-ios aarch64-apple-ios-sim
          bindings-swift/scripts/xcframework
          ditto -c -k --keepParent bindings-swift/build/apple/Counterfoil "dist/counterfoil-ios-$BUILD.zip"
      # The runner has the NDK and kotlinc.
      - name: Build the AAR
        if: matrix.system == 'android'
        run: |
          rustup target add aarch64-linux-android x86_64-linux-android
          sudo apt-get update -q
          sudo apt-get install -q -y libjna-java
          bindings-swift/scripts/aar
          cp bindings-swift/build/counterfoil.aar "dist/counterfoil-android-$BUILD.aar"
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.system }}-${{ matrix.build }}
          path: dist/counterfoil-*
          if-no-files-found: error

  checksums:
    needs: [packages, page, phones]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: part-*
          merge-multiple: true
          path: release
      - run: sha256sum counterfoil* >SHA256SUMS
        working-directory: release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release
          if-no-files-found: error
