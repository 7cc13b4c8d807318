# The examples that `make grade` tries. Leave this file as it is:
# the final grading has its own, with more cases.
format: 1
name: lab
submit: [lab.c]
warnings: 0.5
leaks: 0.25
functions:
  sum: {list: "[length]"}
  mean: {list: "[length]"}
template: .cgrade/template
signatures: .cgrade/signatures.c
public_checks: [".cgrade/checks.c"]
checks: []
title: "Lists"
withheld: 13
steps:
- id: sum
  title: Add up a list
  points: 4
  groups:
  - name: examples
    cases:
    - {title: "three numbers", call: "sum", list: [1, 2, 3], length: 3, returns: 6, hint: "Stop before
        length."}
    - {call: "sum", list: [], length: 0, returns: 0}
- id: mean
  points: 3.5
  groups:
  - name: examples
    cases:
    - {call: "mean", list: [2, 4], length: 2, returns: 3}
- id: greet
  points: 2.5
  groups:
  - name: examples
    cases:
    - call: "greet"
      n: 2
      stdin: "unread"
      stdout: |
        hello 2
- id: factor
  points: 2
  bonus: true
  groups:
  - name: examples
    cases:
    - {call: "factor", n: 6, check: "is_a_factor"}
    - {call: "factor", n: 35, check: "is_a_factor"}
  - name: halves
    cases:
    - {call: "half", n: 8, returns: 4}
