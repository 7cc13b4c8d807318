name: Grade
on: [push, workflow_dispatch]

permissions:
  contents: read

concurrency:
  group: grade-${{ github.ref }}
  cancel-in-progress: true

jobs:
  grade:
    name: Visible cases
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install the compiler
        run: sh .cgrade/install.sh
      - name: Grade
        run: sh .cgrade/grade.sh --format github
