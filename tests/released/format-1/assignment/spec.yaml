format: 1
name: lab
title: Lists
template: template
reference: reference
submit: [lab.c]
public_checks: checks.c
checks: []
warnings: 0.5
leaks: 0.25

functions:
  sum: { list: "[length]" }
  mean: { list: "[length]" }

steps:
  - id: sum
    title: Add up a list
    points: 4
    groups:
      - name: examples
        call: sum
        cases:
          - { list: [1, 2, 3], returns: 6, title: three numbers, hint: Stop before length. }
          - { list: [], returns: 0 }
      - { name: secret, feedback: hidden, call: sum, cases: [{ list: [-4242, 2], returns: -4240 }] }
  - id: mean
    points: 3.5
    borrow: [sum]
    groups:
      - { name: examples, call: mean, cases: [{ list: [2, 4], returns: 3 }] }
      - name: short lists
        feedback: verdict
        call: mean
        every: { list: { of: 0..2, length: 1..2 } }
        expect: reference
  - id: greet
    points: 2.5
    groups:
      - { name: examples, call: greet, cases: [{ n: 2, stdin: unread, stdout: "hello 2\n" }] }
  - id: factor
    points: 2
    bonus: true
    groups:
      - { name: examples, call: factor, check: is_a_factor, cases: [{ n: 6 }, { n: 35 }] }
      - { name: halves, call: half, cases: [{ n: 8, returns: 4 }] }
