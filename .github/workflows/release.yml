# Builds the wheel and the npm tarball for each platform, tries each, and uploads them. It publishes nothing.
# Of these platforms, only x86-64 Linux has been built and tested, and that outside this workflow.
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

jobs:
  packages:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x64, runner: ubuntu-22.04 }
          - { platform: linux-arm64, runner: ubuntu-22.04-arm }
          - { platform: macos-x64, runner: macos-15-intel }
          - { platform: macos-arm64, runner: macos-15 }
          - { platform: windows-x64, runner: windows-2025 }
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
      - run: rustup toolchain install 1.95.0 --profile minimal --target wasm32-unknown-unknown && rustup default 1.95.0

      - name: Build and try the addon
        working-directory: bindings-node
        run: |
          npm ci
          npm run build
          npm pack
          cd ../examples/node
          npm install --no-save ../../bindings-node/counterfoil-*.tgz
          node verify-refund.mjs | grep "^trust-record.json: valid"
      - uses: actions/upload-artifact@v4
        with:
          name: node-${{ matrix.platform }}
          path: bindings-node/counterfoil-*.tgz
          if-no-files-found: error

      # After the addon, since on Linux this builds in a container whose files belong to root.
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          maturin-version: v1.16.0
          rust-toolchain: 1.95.0
          manylinux: auto
          args: --release --locked --manifest-path bindings-python/Cargo.toml --out dist
      - name: Try the wheel
        run: |
          python -m pip install --no-index dist/*.whl
          python examples/python/verify_refund.py | grep "^trust-record.json: valid"
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.platform }}
          path: dist/*.whl
          if-no-files-found: error
