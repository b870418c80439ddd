# Builds the bot on each system, from that system's packages, and joins the programs in one archive.
name: Hand-in

on:
  workflow_dispatch:
  push:
    paths: [bot.json]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs its builder's C library or a later one, so these are the oldest on offer.
          - {os: ubuntu-22.04-arm, shell: bash}
          - {os: macos-14, shell: bash}
          - {os: macos-15-intel, shell: bash}
          - {os: windows-2022, shell: "msys2 {0}"}
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: ${{ matrix.shell }}
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'macOS'
        run: brew install pkgconf libwebsockets cjson
      - if: runner.os == 'Windows'
        uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          pacboy: gcc:p cmake:p ninja:p pkgconf:p libwebsockets:p cjson:p
      - run: bot/hand-in
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.os }}
          path: build-hand-in/*.zip
          if-no-files-found: error

  # This adds x86-64 Linux. A system that failed to build is left out, and shows as failed above.
  join:
    needs: build
    if: ${{ !cancelled() }}
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: part-*
          path: build-parts
      - run: |
          shopt -s nullglob globstar
          bot/hand-in build-parts/**/*.zip
      - uses: actions/upload-artifact@v4
        with:
          name: hand-in
          path: build-hand-in/*.zip
          if-no-files-found: error
