format: 1
name: power
title: Recursion, without pow
template: template
reference: reference
submit: power.c
build: { forbid: [pow, exp] }

steps:
  - id: power
    points: 1
    groups:
      - name: examples
        call: power
        cases:
          - { base: 2, exponent: 10, returns: 1024 }
          - { base: -3, exponent: 3, returns: -27 }
      - name: small numbers
        call: power
        every: { base: -4..4, exponent: 0..9 }
  - id: digit_sum
    points: 1
    groups:
      - name: examples
        call: digit_sum
        cases:
          - { n: 0, returns: 0 }
          - { n: 18446744073709551615, returns: 87 }
