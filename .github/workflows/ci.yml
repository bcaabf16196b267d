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
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Let bubblewrap make user namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run
      - run: shellcheck .ci/run scripts/*.sh scripts/build/*.sh
      - uses: docker://rhysd/actionlint:1.7.12

  image-and-action:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: docker build --tag plumb .
      - name: Dissect plumb itself in the locked-down container
        run: |
          mkdir "$RUNNER_TEMP/out"
          docker run --rm --network none --read-only --cap-drop ALL --user "$(id -u):$(id -g)" \
            --volume "$PWD:/repo:ro" --volume "$RUNNER_TEMP/out:/out" plumb dissect -o /out
      - name: Check that knowledge base with the Action
        uses: ./
        with:
          arguments: --output=${{ runner.temp }}/out
