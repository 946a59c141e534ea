name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  softswitch:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      # The tests make network namespaces, which this release denies to ordinary users.
      - run: sudo bash .ci/run

  bmv2:
    runs-on: ubuntu-24.04
    container:
      image: p4lang/p4c:latest
      options: --privileged
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Compile the P4 with this image's p4c
        run: make p4
      - name: Run PTF on BMv2
        run: make ptf TARGET=bmv2 BMV2=required
