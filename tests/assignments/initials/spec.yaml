format: 1
name: initials
title: A string to an allocated string
template: template
reference: reference
submit: initials.c
leaks: fail

functions:
  initials: { free: free }

steps:
  - id: initials
    points: 1
    groups:
      - name: examples
        call: initials
        cases:
          - { name: portable network graphics, returns: PNG }
          - { name: "  two  spaces ", returns: TS }
          - { name: "", returns: "" }
          - { name: null, returns: null }
      - name: every short name
        call: initials
        every: { name: { of: [a, " ", B], length: 0..4 } }
