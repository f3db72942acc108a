name: Lint and test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # The tests have Graphviz read our DOT, and drive a browser. The runner comes with Chromium.
      - name: Install Graphviz
        run: sudo apt-get update -qq && sudo apt-get install -y -qq --no-install-recommends graphviz
      - name: Check that there is a browser, without which its tests would be skipped
        run: command -v chromium || command -v google-chrome
      - run: make lint test
