name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      image: rust:1.95-bookworm
      # Swift runs in a chroot, which mounts /proc.
      options: --privileged
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - name: Prepare the container
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          rustup component add clippy rustfmt
          apt-get update -q
          apt-get install -q -y python3-venv python3-dev
      - run: .ci/run
