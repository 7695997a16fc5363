name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # Publishing waits only for this, so that a fork's site is live within minutes.
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          cache: npm
      - name: Ask Pages for the address (Settings → Pages → Source must be GitHub Actions)
        if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
        id: pages
        uses: actions/configure-pages@v6
      - name: Install Golly, whose patterns --golly publishes
        run: sudo apt-get update -qq && sudo apt-get install -y -qq --no-install-recommends golly
      - name: Build the site, with the settings in life-lab.toml
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
          SOURCE: ${{ github.server_url }}/${{ github.repository }}
        run: python -m life build site --golly --base-url "$ADDRESS" --source-url "$SOURCE"
      - name: Try the built site in a browser
        env:
          LIFE_SITE: site
          LIFE_BROWSERS: chromium
        run: tests/run tests/browsers -k smoke
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          cache: npm
      - name: Install Golly, which some tests compare with
        run: sudo apt-get update -qq && sudo apt-get install -y -qq --no-install-recommends golly
      - run: .ci/run

  browsers:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # Debian has both browsers as plain packages.
    container:
      image: node:22-bookworm
      options: --shm-size=1g
    strategy:
      fail-fast: false
      matrix:
        browser: [webkit, firefox]
    steps:
      - uses: actions/checkout@v7
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends python3-venv
      - name: Run the main flows
        env:
          LIFE_BROWSERS: ${{ matrix.browser }}
          HOME: /root # Firefox will not run as root in the runner's home.
        run: tests/browsers/run
