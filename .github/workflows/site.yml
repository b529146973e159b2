# Publishes the course as a JupyterLite site. In the repository's settings, under Pages,
# choose "GitHub Actions" as the source.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: site

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install uv
      - run: python -m uv run --no-dev kokowidgets lite kokowidgets-site
      - run: python -m uv run --no-dev kokowidgets lite kokowidgets-site/de --language de
      - uses: actions/upload-pages-artifact@v4
        with:
          path: kokowidgets-site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
