format: 1
name: suite
title: An existing cmocka suite
template: template
reference: reference
submit: higher.c

steps:
  - id: higher
    points: 4
    groups:
      - name: the course's tests
        cmocka: tests.c
        hint: Call the function that you are given on each element.
