format: 1
name: words
template: template
reference: reference
submit: words.c
leaks: fail

functions:
  word_push: { head: inout, text: copied }
  word_insert: { head: inout, text: copied }
  word_reverse: { head: taken, free: word_clear }
  word_clear: { head: inout }

steps:
  - id: all
    points: 1
    groups:
      - name: every short list
        call: word_push
        every: { head: { of: [ant, bee], length: 0..3 }, text: cat }
        out_of_memory: { returns: false, after: unchanged }
      - name: in order
        call: word_insert
        cases: [{ head: [ant, cat], text: bee, compare: strcmp, after: { head: [ant, bee, cat] } }]
      - name: recursively
        call: word_reverse
        rules: { recursion: required, loops: forbidden }
        every: { head: { of: [a, b], length: 0..4 } }
      - name: every short sequence
        every:
          first: { call: word_push, head: [], text: bee, as: { head: h } }
          calls:
            - { call: word_push, head: h, text: cat }
            - { call: word_insert, head: h, text: [ant, dog], compare: strcmp }
          last: { call: word_clear, head: h }
          length: 1..3
