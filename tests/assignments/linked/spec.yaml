format: 1
name: linked
title: A linked list
template: template
reference: reference
submit: linked.c

functions:
  reverse: { head: taken, free: list_free }

steps:
  - id: length
    points: 1
    groups:
      - name: every short list
        call: length
        every: { head: { of: [0, 1], length: 0..3 } }
  - id: reverse
    points: 1
    groups:
      - name: examples
        call: reverse
        cases:
          - { head: [1, 2, 3], returns: [3, 2, 1] }
          - { head: [], returns: [] }
      - name: every short list
        call: reverse
        every: { head: { of: 1..3, length: 0..4 } }
