# Publishes the game and Lab on GitHub Pages. First set Settings > Pages > Source to "GitHub Actions".
# A push is published only if the checks pass. "Run workflow" publishes without them.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  checks:
    if: github.event_name == 'push'
    uses: ./.github/workflows/checks.yml

  build:
    needs: checks
    if: ${{ !cancelled() && !failure() }} # also when the checks were skipped
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v7
        with:
          node-version: "22"
      - run: pip install --constraint .ci/constraints.txt .
      - run: marblestick image --out build/marblestick.bin # downloads MicroPython, for the install page
      - run: marblestick site build/site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site

  deploy:
    needs: build
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
