format: 1
name: words
title: Count the words on standard input
template: template
reference: reference
submit: words.c

steps:
  - id: count
    points: 2
    groups:
      - name: examples
        program: true
        cases:
          - { stdin: "one two\nthree\n", stdout: 3 words }
          - { stdin: "", stdout: 0 words }
          - { args: [--help], stderr: "usage: words [-l]", status: 2 }
      - name: the course's files
        folder: cases
