# A class of these is graded in a moment, for the tests of the review.
format: 1
name: sums
title: Sums
template: template
reference: reference
submit: lab.c
functions:
  sum: { list: "[length]" }
steps:
  - id: sum
    points: 6
    groups:
      - { name: examples, call: sum, cases: [{ list: [1, 2, 3] }, { list: [] }] }
  - id: twice
    points: 4
    groups:
      - { name: examples, feedback: hidden, call: twice, cases: [{ n: 4242 }] }
