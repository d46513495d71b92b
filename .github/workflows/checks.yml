name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    name: Every check, Linux, Python ${{ matrix.python }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"]
    env:
      QUEENSLAB_CHROMIUM: /usr/bin/google-chrome # the runner has it; Ubuntu's Chromium is a snap
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: .ci/run

  quick:
    name: Commands and quick tests, ${{ matrix.system }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: pip install -e ".[test]"
      - name: The main commands
        run: |
          python compare.py
          queenslab compare --solver all -n 6
          test "$(queenslab count semi-queens -n 10 --solver compiled)" = "$(queenslab count semi-queens -n 10 --solver forward-checking)"
          queenslab explain --given a8,c7,h3
          queenslab replay -n 4 -o replay.html
          queenslab grade models/queens.py -n 4-6
      - name: The quick tests
        run: |
          unset CI # so that a test skips, and does not fail, without MiniZinc or a compiler
          pytest -m "not slow"
