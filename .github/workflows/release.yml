name: Release

# A tag publishes. A run by hand builds and tests the same archives, and publishes nothing.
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
  ci:
    uses: ./.github/workflows/ci.yml

  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version-file: .dvmrc
      - name: Check that the tag names the version
        if: github.event_name == 'push'
        run: |
          version=v$(jq -r .version deno.json)
          [ "$GITHUB_REF_NAME" = "$version" ] || { echo "deno.json says $version, not $GITHUB_REF_NAME"; exit 1; }
      - name: Compile and archive each target
        run: |
          for target in {x86_64,aarch64}-{unknown-linux-gnu,apple-darwin,pc-windows-msvc}; do
            deno task build --target "$target"
            deno task archive --target "$target"
          done
      - uses: actions/upload-artifact@v6
        with:
          name: archives
          path: dist/release
          if-no-files-found: error
          compression-level: 0

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025 }
          - { target: aarch64-pc-windows-msvc, runner: windows-11-arm }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version-file: .dvmrc
      - uses: actions/download-artifact@v7
        with:
          name: archives
          path: dist/release
      - name: Unpack the archive that will be published
        run: |
          if [ "$RUNNER_OS" = Windows ]; then
            unzip -q dist/release/*-"$TARGET".zip -d dist
            executable=(dist/*-"$TARGET"/plumb.exe)
          else
            tar -xzf dist/release/*-"$TARGET".tar.gz -C dist
            executable=(dist/*-"$TARGET"/plumb)
          fi
          echo "PLUMB_EXECUTABLE=${executable[0]}" >> "$GITHUB_ENV"
      - run: deno task test:e2e

  publish:
    if: github.event_name == 'push'
    needs: [ci, test]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: archives
      - run: sha256sum --check ./*.sha256
      - run: gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
