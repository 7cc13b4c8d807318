format: 1
name: matrix
title: Matrix product
template: template
reference: reference
submit: matrix.c

functions:
  multiply: { a: "[n][m]", b: "[m][p]", product: "out [n][p]" }

steps:
  - id: multiply
    points: 1
    groups:
      - name: examples
        call: multiply
        cases:
          - { a: "1 2 / 3 4", b: "5 6 / 7 8", product: "19 22 / 43 50" }
          - { a: [[1, 2, 3]], b: [[4], [5], [6]], product: [[32]] }
      - name: other shapes
        call: multiply
        sample:
          a: { of: -9..9, rows: 1..4, cols: 1..4 }
          b: { of: -9..9, cols: 1..4 }
