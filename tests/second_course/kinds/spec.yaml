format: 1
name: kinds
template: template
reference: reference
submit: kinds.c
provided: given.c
public_checks: public.c
leaks: fail

structs:
  Row: { cells: "[count]" }
  Token: { value.number: when kind is NUMBER, value.text: when kind is WORD or NAME }
  Vector: { items: "[count]", capacity: ignored }

functions:
  row_doubled: { free: free }
  count_words: { words: "[until NULL]" }
  primes_below: { returns: "[until -1]", free: free }
  code_of: { options: "[until name is NULL]" }
  pairs_of: { returns: "[max(1, strlen(text) / 2 + extra)]", free: free }
  sort: { base: "inout [count] of int" }
  each: { list: "[n]", context: inout of Tally }
  next_id: { counter: inout, label: in }
  join: { free: free }
  fill_some: { cells: "out zeroed [4]" }
  vector_init: { vector: out }
  vector_push: { vector: inout }
  vector_destroy: { vector: emptied }
  stack_new: { free: stack_free }
  digits_of: { digits: "out owned [returns]" }
  name_of: { name: out owned }
  shelf_set: { shelf: out, title: copied }

steps:
  - id: flexible
    points: 1
    groups:
      - name: rows
        call: row_doubled
        cases:
          - { source: { cells: [1, 2] }, returns: { cells: [1, 1, 2, 2] } }
          - { row: { cells: [] } }
      - { name: every row, call: row_doubled, every: { source: { cells: { of: 0..1, length: 0..3 } } } }
  - id: union
    points: 1
    groups:
      - name: tokens
        call: token_next
        cases:
          - { token: { kind: NUMBER, value: { number: 1 } }, returns: { kind: NUMBER, value.number: 1.5 } }
          - { token: { kind: WORD, value.text: abc }, returns: { kind: NUMBER, ... } }
          - { token: { kind: END } }
          - token: { kind: NUMBER, value.number: 100 }
            returns: { kind: NUMBER, value.number: 100 }
            compare: { within: 0.5 }
      - name: every token
        call: token_next
        every: { token: { kind: any, value.number: [0, 2.5], value.text: [a, bc] } }
        count: 7
  - id: sentinel
    points: 1
    groups:
      - name: examples
        cases:
          - { call: count_words, words: [a, b], returns: 2 }
          - { call: count_words, words: [], returns: 0 }
          - { call: primes_below, n: 4, returns: [2, 3] }
          - { call: code_of, options: [{ name: x, code: 4 }], name: y, returns: 0 }
  - id: computed
    points: 1
    groups:
      - name: examples
        call: pairs_of
        cases: [{ text: abcde, extra: 1, returns: [0, 0, 0] }, { text: "", extra: 0, returns: [0] }]
      - name: zeros
        call: fill_some
        cases: [{ n: 2, cells: [2, 1], compare: { any_order: true } }, { n: 2, cells: [1, 2] }, { n: 4 }]
  - id: generic
    points: 1
    groups:
      - name: numbers
        call: sort
        given: { size: 4, compare: by_number }
        every: { base: { of: 0..2, length: 0..3 } }
      - name: words
        call: sort
        shapes: { base: "inout [count] of char *" }
        cases:
          - { base: [pear, fig], size: 8, compare: by_text, after: { base: [fig, pear] } }
          - { base: [b, a, c], size: 8, compare: by_text }
  - id: visitor
    points: 1
    groups:
      - name: examples
        cases:
          - calls:
              - { call: each, list: [1, 2], visit: add_up, context: { calls: 0, sum: 0 }, as: { context: tally } }
              - { call: each, list: [4], visit: add_up, context: tally }
              - { look_at: tally, is: { calls: 3, sum: 7 } }
          - { call: each, list: [], visit: add_up, context: { calls: 0, sum: 0 } }
  - id: globals
    points: 1
    groups:
      - name: examples
        cases:
          - { call: next_id, counter: 5, label: ab, returns: 7, after: { counter: 7 } }
          - calls:
              - { call: next_id, counter: 0, label: a, returns: 1 }
              - { call: next_id, returns: 2, after: { counter: 2 } }
      - { name: every start, call: next_id, every: { counter: -1..1, label: [a, abc] } }
  - id: kept
    points: 1
    leaks: strict
    groups: [{ name: examples, call: remember, cases: [{ n: 1 }, { n: 2 }] }]
  - id: errno
    points: 1
    groups:
      - { name: examples, call: halve, cases: [{ n: 3, returns: -1, errno: EDOM }, { n: 4 }] }
      - { name: every number, call: halve, every: { n: 0..5 }, judge: [returns, errno] }
      - { name: checked, call: halve, every: { n: 0..5 }, check: sets_edom }
  - id: memory
    points: 1
    groups:
      - name: joining
        call: join
        out_of_memory: { returns: null, errno: ENOMEM }
        cases: [{ a: x, b: y, returns: xy }, { a: "", b: z }]
  - id: vector
    points: 1
    groups:
      - name: example
        cases:
          - calls:
              - { call: vector_init, as: { vector: v } }
              - { look_at: v }
              - { call: vector_push, vector: v, value: 1, after: { vector: { items: [1] } } }
              - { call: vector_push, vector: v, value: 2, after: { vector: { items: [1, 2] } } }
              - { call: vector_destroy, vector: v }
      - name: growing without memory
        every:
          first: { call: vector_init, as: { vector: v } }
          calls: [{ call: vector_push, vector: v, value: 1..2, out_of_memory: false }]
          length: 0..4
          last: { call: vector_destroy, vector: v }
        count: 31
  - id: stack
    points: 1
    groups:
      - name: every short sequence
        every: &stack
          first: { call: stack_new, as: s }
          calls:
            - { call: stack_push, stack: s, value: 1..2 }
            - { call: stack_pop, stack: s, unless: { call: is_empty, stack: s } }
          length: 1..5
      - { name: long sequences, sample: { <<: *stack, length: 50..60 }, size: 20 }
  - id: ownership
    points: 1
    groups:
      - name: fields that do not count
        call: reading_of
        cases:
          - { kind: -1, returns: { kind: END, ... } }
          - { kind: WORD, returns: { kind: WORD, text: word, unit: cm } }
      - name: new blocks
        cases:
          - { call: digits_of, n: 42, returns: 2, digits: [2, 4] }
          - { call: digits_of, n: 0, returns: 0, digits: [] }
          - { call: name_of, n: 1, name: one }
      - name: copies
        call: shelf_set
        check: orders_numbers
        cases: [{ title: maps, compare: by_number, shelf: { title: maps, ... } }]
  - id: program
    points: 1
    groups:
      - name: every short list
        program: true
        every:
          stdin: "{n}\n{numbers}\n"
          args: "{start}"
          start: [0, 10]
          n: 0..2
          numbers: { of: -1..1, length: n }
        count: 26
      - name: without memory
        program: true
        out_of_memory: { status: 1 }
        cases: [{ stdin: 1 5, stdout: 5 }, { stdin: 1 6 }]
