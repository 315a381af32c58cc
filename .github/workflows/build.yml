name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Install Qt's libraries and the build's tools
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qq --yes --no-install-recommends \
            appstream desktop-file-utils dpkg-dev imagemagick libwayland-cursor0 \
            tesseract-ocr xdotool xvfb
          sudo python3 -B -m scripts.qt_libraries xcb

      - name: Test
        run: python scripts/test.py
        env:
          # PyPI's torch for Linux brings several GB of CUDA.
          PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu

      - name: Lint
        if: runner.os == 'Linux'
        run: |
          .venv/bin/ruff check
          .venv/bin/ruff format --check
          .venv/bin/mypy
          .venv/bin/lint-imports

      - name: Build the download and prove it
        run: python scripts/build.py

      - name: Install and remove the .deb
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install --yes ./dist/tidebook_*.deb
          tidebook --version
          sudo apt-get purge --yes tidebook
          test ! -e /usr/lib/tidebook

      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with:
          name: tidebook-${{ runner.os }}
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*.zip
            dist/screenshots
