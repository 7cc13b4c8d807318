format: 1
name: stack
title: An opaque handle
template: template
reference: reference
submit: stack.c
leaks: fail

functions:
  stack_new: { free: stack_free }
  stack_pop: { value: out }

steps:
  - id: stack
    points: 2
    groups:
      - name: order
        cases:
          - title: last in, first out
            calls:
              - { call: stack_new, as: s, returns: not_null }
              - { call: stack_push, stack: s, value: 7 }
              - { call: stack_push, stack: s, value: 8 }
              - { call: stack_pop, stack: s, returns: true, value: 8 }
              - { call: stack_pop, stack: s, returns: true, value: 7 }
              - { call: stack_pop, stack: s, returns: false }
      - name: two stacks
        cases:
          - calls:
              - { call: stack_new, as: a }
              - { call: stack_new, as: b }
              - { call: stack_push, stack: a, value: 1 }
              - { call: stack_push, stack: b, value: 2 }
              - { call: stack_push, stack: b, value: 3 }
              - { call: stack_pop, stack: a }
              - { call: stack_pop, stack: b }
