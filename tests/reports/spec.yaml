# Unrelated functions, so that one submission can hold a different mistake in each.
format: 1
name: lab
title: Small functions
template: template
reference: reference
submit: [lab.c]
limits: { cpu: 0.5, wall: 0.5, memory: 128 MB, output: 2 KB, file_size: 64 KB }

functions:
  sum: { list: "[length]" }
  mean: { list: "[length]" }
  flip: { grid: "inout [n][n]" }
  copy: { free: free }

steps:
  - id: sum
    title: Add up a list
    points: 2
    groups:
      - name: examples
        call: sum
        cases:
          - { list: [1, 2, 3], returns: 6 }
          - { list: [], returns: 0 }
      - name: every short list
        call: sum
        every: { list: { of: 0..2, length: 1..3 } }
  - id: mean
    title: Take the mean
    points: 1
    borrow: [sum]
    groups:
      - name: examples
        call: mean
        cases:
          - { list: [2, 4, 9], returns: 5 }
          - { list: [], returns: 0, title: no elements, hint: The mean of nothing is 0. }
  - id: flip
    title: Flip a grid
    points: 1
    groups:
      - name: examples
        call: flip
        cases:
          - { grid: "1 2 3 / 4 5 6 / 7 8 9", after: { grid: "7 8 9 / 4 5 6 / 1 2 3" } }
  - id: copy
    title: Copy a string
    points: 1
    leaks: fail
    groups:
      - name: examples
        call: copy
        cases:
          - { text: hello, returns: hello }
  - id: greet
    title: Greet by name
    points: 1
    groups:
      - name: examples
        call: greet
        compare: exact
        cases:
          - { name: world, stdout: "Hello, world!\n" }
  - id: ask
    title: Ask for two numbers
    points: 1
    groups:
      - name: examples
        call: ask
        cases:
          - { stdin: "3\n4\n", stdout: "Width? Height? The area is 12.\n" }
  - id: triple
    title: Triple a number
    points: 3
    bonus: true
    groups:
      - name: examples
        call: triple
        cases:
          - { n: 2, returns: 6 }
      - name: larger numbers
        feedback: verdict
        call: triple
        cases:
          - { n: 41017, returns: 123051, title: secret title, hint: A secret hint. }
      - name: secret name
        feedback: hidden
        call: triple
        cases:
          - { n: 52711, returns: 158133, title: secret title, hint: A secret hint. }
