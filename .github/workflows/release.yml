name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - {
              runner: ubuntu-22.04,
              rust: x86_64-unknown-linux-gnu,
              code: linux-x64,
            }
          - {
              runner: ubuntu-22.04-arm,
              rust: aarch64-unknown-linux-gnu,
              code: linux-arm64,
            }
          - {
              runner: macos-latest,
              rust: x86_64-apple-darwin,
              code: darwin-x64,
            }
          - {
              runner: macos-latest,
              rust: aarch64-apple-darwin,
              code: darwin-arm64,
            }
          - {
              runner: windows-latest,
              rust: x86_64-pc-windows-msvc,
              code: win32-x64,
              suffix: .exe,
            }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      RUST_TARGET: ${{ matrix.rust }}
      CODE_TARGET: ${{ matrix.code }}
      BINARY: coachlang${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Build the server
        run: |
          rustup target add "$RUST_TARGET"
          cargo build --release --locked --target "$RUST_TARGET"
      - name: Package
        run: |
          mkdir out
          tar -czf "out/coachlang-$RUST_TARGET.tar.gz" LICENSE -C "target/$RUST_TARGET/release" "$BINARY"
          npm ci --prefix editors/vscode
          node editors/vscode/scripts/package.mjs "$CODE_TARGET" "target/$RUST_TARGET/release/$BINARY"
          mv editors/vscode/coachlang.vsix "out/coachlang-$CODE_TARGET.vsix"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.code }}
          path: out

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: out
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" out/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
