name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal -c rustfmt,clippy -t wasm32-unknown-unknown
      - run: rustup override set 1.95
      - run: cargo fmt --all --check
      - run: cargo clippy --locked --workspace --all-targets -- -D warnings
      - run: .ci/portable/run

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup override set 1.95
      - run: cargo test --locked --workspace
      - run: cargo build --locked --release -p gridwright-cli -p gridwright-studio
      - name: Pack the programs
        run: |
          name="gridwright-$(rustc --print host-tuple)"
          suffix=""
          if [ "$RUNNER_OS" = Windows ]; then suffix=.exe; fi
          mkdir "$name"
          cp "target/release/gridwright$suffix" "target/release/gridwright-studio$suffix" README.md LICENSE-* "$name"
          tar -czf "$name.tar.gz" "$name"
      - uses: actions/upload-artifact@v4
        with:
          name: programs-${{ matrix.os }}
          path: gridwright-*.tar.gz

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [lint, test]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz --draft --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
