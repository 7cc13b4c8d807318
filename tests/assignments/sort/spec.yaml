format: 1
name: sort
title: Sort in place
template: template
reference: reference
submit: sort.c

functions:
  sort: { values: "inout [count]" }

steps:
  - id: sort
    points: 2
    groups:
      - name: examples
        call: sort
        cases:
          - { values: [3, 1, 2], after: { values: [1, 2, 3] } }
          - { values: [], after: { values: [] } }
      - name: every short list
        call: sort
        every: { values: { of: 0..2, length: 0..5 } }
        count: 364
      - name: long lists
        call: sort
        sample: { values: { of: -1000..1000, length: 20..40 } }
        size: 20
