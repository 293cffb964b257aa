name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    env:
      FIRN_TEST_MSSQL_URL: mssql://sa:Firn-test-1@localhost/master?sslmode=require
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - name: Install PostgreSQL and MariaDB
        run: |
          sudo apt-get update
          sudo apt-get install --yes postgresql mariadb-server
      - uses: mamba-org/setup-micromamba@v2
      - name: Start SQL Server
        run: docker compose --file test/compose.yaml up --wait
      - run: .ci/run
