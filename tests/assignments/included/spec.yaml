format: 1
name: included
title: A cmocka suite that includes the source
template: template
reference: reference
submit: lab.c
build: { forbid: [abs] }

steps:
  - id: twice
    points: 1
    groups:
      - name: numbers
        call: twice
        every: { n: 1..3 }
  - id: suite
    points: 4
    borrow: earlier
    groups:
      - name: tests
        cmocka: tests/tests.c
