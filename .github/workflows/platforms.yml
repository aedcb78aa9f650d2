name: Platforms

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
  build:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: windows-x86_64, runner: windows-latest }
          - { platform: macos-arm64, runner: macos-latest }
          - { platform: linux-x86_64, runner: ubuntu-24.04 }
    env:
      CARGO_INCREMENTAL: 0
      # So that a modder needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      PACKAGE: duelist-${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component clippy && rustup default 1.95
      # The pinned hashes among these hold every platform to the same fights.
      - run: cargo test --locked
      - if: runner.os != 'Linux'
        run: cargo install --locked --path crates/duelist-cli --root "$PACKAGE" --no-track
      - if: runner.os == 'Linux'
        run: .ci/linux-binary "$PACKAGE/bin"
      - run: '"$PACKAGE/bin/duelist" sim artorias'
      - if: runner.os == 'Linux'
        run: .ci/library && .ci/fresh-install
      - run: cp -r README.md CHANGELOG.md LICENSE-MIT LICENSE-APACHE docs "$PACKAGE"
      # An artifact alone would lose the binary's permission to run.
      - if: runner.os != 'Windows'
        run: tar -czf "$PACKAGE.tar.gz" "$PACKAGE"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.PACKAGE }}
          path: ${{ env.PACKAGE }}${{ runner.os != 'Windows' && '.tar.gz' || '' }}
          if-no-files-found: error
