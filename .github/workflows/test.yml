name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  softswitch:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      # The tests make network namespaces, which this release denies to ordinary users.
      - run: sudo bash .ci/run

  bmv2:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    container:
      image: p4lang/p4c:latest
      # The tests make network namespaces, and check that orphaned processes are gone.
      options: --privileged --init
    env:
      DEBIAN_FRONTEND: noninteractive
    steps:
      - name: Install a compiler and git, which the image lacks
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends build-essential ca-certificates git
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: make packages
      # The tests compare the pipelines with what the installed p4c makes, and this one may be newer.
      - name: Compile the P4 with this image's p4c
        run: make p4
      - run: make test BMV2=required
