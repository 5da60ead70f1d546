name: build

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: .ci/run

  dist:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, system: linux }
          - { os: ubuntu-22.04, system: windows }
          - { os: macos-15, system: darwin }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python3 -m pip install setuptools wheel
      - run: make dist SYSTEMS=${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: errorscape-${{ matrix.system }}
          path: build/dist/*
