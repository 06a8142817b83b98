# Attaches the whole install, as one file for offset 0, to each release.
name: Release

on:
  release:
    types: [published]

permissions:
  contents: write

jobs:
  image:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: pip install --constraint .ci/constraints.txt .
      - run: marblestick image --language en --out marblestick.bin
      - run: gh release upload "$TAG" marblestick.bin --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
