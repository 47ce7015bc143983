name: CI
on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/setup
      - name: Install WebKit and a C# compiler
        run: sudo apt-get update && sudo apt-get install -y webkit2gtk-driver xvfb xauth mono-mcs
      # Outside the project's folder, where the linters would read it.
      - name: Check out the SCXML conformance cases
        run: |
          git clone --quiet "$GITHUB_SERVER_URL/jbeard4/scxml-test-framework" "$RUNNER_TEMP/corpus"
          git -C "$RUNNER_TEMP/corpus" checkout --quiet b46a10a
      - run: .ci/run
        env:
          STATEYARD_CORPUS: ${{ runner.temp }}/corpus
