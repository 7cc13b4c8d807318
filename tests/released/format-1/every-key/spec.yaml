# Uses every key of format 1, but for the two that only a handout has.
format: 1
name: keys
title: Every key
template: template
reference: reference
submit: [keys.c]
provided: given.c
checks: checks.c
public_checks: []
build: { compiler: gcc, standard: c11, flags: -DTWO=2, libraries: m, forbid: [qsort], recover: true }
limits:
  { cpu: 3, wall: 3, memory: 512 MB, output: 64 KB, file_size: 1 MB, processes: 0,
    compile_time: 60, compile_memory: 1 GB, deadline: 120 }
grid: { index: column_row, origin: bottom, ruled: true, marks: "xo", blank: "." }
warnings: ignore
leaks: advice
memory_errors: fail
functions:
  bump: { n: inout }
  corner: { grid: "[cols][rows]" }
  box: { free: free }
structs:
  Bag: { items: "[count]" }
excuses: [{ line: "return 0;", becomes: "return 1;", reason: Only an example. }]

steps:
  - id: calls
    title: Calls
    points: 1
    bonus: false
    leaks: 0.5
    groups:
      - name: keys on cases
        weight: 2
        feedback: full
        leaks: fail
        cases:
          - { call: twice, n: 1, returns: 2, title: one, hint: Add it to itself. }
          - { call: twice, n: 1, one_of: [{ returns: 3 }, { returns: 2 }] }
          - { call: twice, n: 1, returns: { one_of: [3, 2] } }
          - { call: twice, n: 2, expect: reference, judge: returns }
          - { call: bump, n: 1, after: { n: 2 }, check: is_bumped }
          - { call: corner, grid: "1 2 / 3 4", returns: 3 }
          - { call: last, bag: { items: [4, 5] }, returns: 5 }
          - { call: rest, text: ab, returns: { same_as: text, offset: 1 } }
          - calls: [{ call: box, n: 7, as: b, returns: not_null }, { call: unbox, b: b, returns: 7 }]
      - { name: given, call: twice, given: { n: 3 }, returns: 6, title: three, hint: Six., cases: [{}] }
      - { name: one of, call: twice, one_of: [{ returns: 2 }, { returns: 4 }], every: { n: 1..2 } }
      - { name: after, call: bump, after: { n: 2 }, cases: [{ n: 1 }] }
      - { name: every, feedback: verdict, call: twice, every: { n: 0..5 }, where: is_odd, count: 3, judge: returns }
      - { name: sample, feedback: hidden, call: twice, sample: { n: 0..99 }, size: 4, seed: 2, expect: reference }
      - { name: made, call: twice, made_by: squares, check: is_expected }
      - { name: suite, cmocka: suite.c }
  - id: program
    points: 1
    borrow: [twice]
    groups:
      - name: keys on cases
        program: true
        cases:
          - { args: x, stdin: a, files: { in: b }, stdout: "x a\n2", stderr: e, writes: { out: b }, status: 0, compare: lines }
      - name: keys on the group
        program: true
        args: [x]
        stdin: a
        files: { in: b }
        stdout: "x a\n2\n"
        stderr: e
        writes: { out: b }
        status: 0
        compare: { text: exact }
        cases:
          - { compare: exact }
          - { compare: trimmed }
          - { compare: pattern, stdout: 'x +a\s+\d' }
          - { compare: tokens, stdout: x a 2 }
          - { compare: { text: tokens, ignore_case: true, any_order: true }, stdout: 2 A X }
          - { compare: { text: tokens, tolerance: 0.1 }, stdout: x a 2.01 }
          - { check: has_every_text }
      - { name: folder, folder: runs }
