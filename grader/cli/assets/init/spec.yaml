# yaml-language-server: $schema=spec.schema.json
#
#   cgrade check .             proves this assignment
#   cgrade check --mutants .   looks for wrong programs that would pass it
#   cgrade grade . template    shows what a student sees
#
# Every key is described in cgrade's docs/spec.md.
format: 1
name: lists
title: Lists of numbers
template: template # what students get, with the header
reference: reference # your solution, which gives the types and any answer left out below
submit: [lists.c]

# Only what C cannot say: which parameter is whose length, and which are written to.
functions:
  sum: { list: "[length]" }
  reverse: { list: "inout [length]" }

steps:
  - id: sum
    title: Add up a list
    points: 2
    groups: # they share the step's points, and each is all or nothing
      - name: examples
        call: sum
        cases: # arguments go by name, and a length can be left out
          - { list: [1, 2, 3], returns: 6 }
          - { list: [], returns: 0, hint: An empty list has no element 0. }
      - name: every short list
        call: sum
        every: { list: { of: -2..2, length: 0..4 } } # 781 lists, smallest first
        expect: reference

  - id: reverse
    title: Reverse a list in place
    points: 3
    groups:
      - name: examples
        call: reverse
        cases:
          - { list: [1, 2, 3], after: { list: [3, 2, 1] } }
          - { list: [4, 5], after: { list: [5, 4] }, hint: Swap each pair only once. }
      - name: other lists
        weight: 2
        feedback: verdict # students learn the kind of failure, but not the input
        call: reverse
        sample: { list: { of: -99..99, length: 0..12 } } # the same 100 on every run
        expect: reference
