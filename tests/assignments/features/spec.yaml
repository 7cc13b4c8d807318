# The functions give back what they get, so each group pairs an answer with an expectation, and its
# name says whether they should match.
format: 1
name: features
template: template
reference: reference
submit: [echo.c, values.c, shared.h]
provided: given.c
build: { standard: c99, flags: -DBASE=1, libraries: z }

functions:
  keep: { list: "inout [n]" }

steps:
  - id: text
    points: 0
    groups:
      - { name: pass lines, program: true, cases: [{ stdin: "a  \nb", stdout: "a\r\nb\r\n\r\n" }] }
      - { name: fail lines, program: true, cases: [{ stdin: "\na", stdout: a }] }
      - { name: pass trimmed, program: true, compare: trimmed, cases: [{ stdin: "\na", stdout: a }] }
      - { name: fail trimmed, program: true, compare: trimmed, cases: [{ stdin: " a", stdout: a }] }
      - { name: pass exact, program: true, compare: exact, cases: [{ stdin: "a\0 ", stdout: "a\0 " }] }
      - { name: fail exact, program: true, compare: exact, cases: [{ stdin: "a\n", stdout: a }] }
      - { name: pass tokens, program: true, compare: tokens, cases: [{ stdin: " a\n\tb", stdout: a b }] }
      - { name: fail tokens, program: true, compare: tokens, cases: [{ stdin: ab, stdout: a b }] }
      - { name: pass pattern, program: true, compare: pattern, cases: [{ stdin: "n=42\n", stdout: 'n=\d+' }] }
      - { name: fail pattern, program: true, compare: pattern, cases: [{ stdin: n=42!, stdout: 'n=\d+' }] }
      - { name: pass case, program: true, compare: { ignore_case: true }, cases: [{ stdin: Ab, stdout: aB }] }
      - { name: fail case, program: true, cases: [{ stdin: Ab, stdout: aB }] }
      - name: pass line order
        program: true
        compare: &any_order { any_order: true }
        cases: [{ stdin: "b\na\n", stdout: "a\nb\n" }]
      - { name: fail line order, program: true, compare: *any_order, cases: [{ stdin: "a\na\nb", stdout: "a\nb\nb" }] }
      - name: pass numbers
        program: true
        compare: &roughly { text: tokens, tolerance: 0.01 }
        cases: [{ stdin: x -0.501, stdout: x -0.5 }]
      - { name: fail numbers, program: true, compare: *roughly, cases: [{ stdin: "0.5", stdout: "-0.5" }] }
      - { name: pass a generator, program: true, made_by: inputs, check: echoes }

  - id: ends
    points: 0
    groups:
      - { name: pass status, program: true, cases: [{ args: [f, g], status: 2, stderr: too many }] }
      - { name: fail status, program: true, cases: [{ args: [f, g], stderr: too many }] }
      - { name: fail stderr, program: true, cases: [{ args: [f, g], status: 2, stderr: other }] }
      - { name: pass file, program: true, cases: [{ args: f, stdin: a, writes: { f: a, g: null } }] }
      - { name: fail file, program: true, cases: [{ args: f, stdin: a, writes: { f: b } }] }
      - { name: fail absent file, program: true, cases: [{ args: f, writes: { g: "" } }] }
      - { name: fail unwanted file, program: true, cases: [{ args: f, writes: { f: null } }] }
      - name: pass either file
        program: true
        cases: [{ args: f, stdin: b, one_of: [{ writes: { f: a } }, { writes: { f: b } }] }]

  - id: values
    points: 0
    groups:
      - name: pass floats
        call: same
        cases:
          - { x: 1.0000000001, returns: 1 }
          - { x: 1000.5, returns: 1000, compare: { tolerance: 0.001 } }
          - { x: .nan, returns: .nan }
          - { x: -.inf, returns: -.inf }
      - { name: fail float, call: same, cases: [{ x: 1.00001, returns: 1 }] }
      - { name: fail sign, call: same, compare: *roughly, cases: [{ x: 0.5, returns: -0.5 }] }
      - { name: fail nan, call: same, compare: *roughly, cases: [{ x: .nan, returns: 1 }] }
      - { name: fail infinity, call: same, compare: *roughly, cases: [{ x: 1e308, returns: .inf }] }
      - { name: pass order, call: keep, compare: *any_order, cases: [{ list: [2, 1], after: { list: [1, 2] } }] }
      - { name: fail order, call: keep, cases: [{ list: [2, 1], after: { list: [1, 2] } }] }
      - { name: pass library, call: checksum, cases: [{ text: a, returns: 0xe8b7be44 }] }

  - id: thirds
    points: 2
    groups:
      - { name: pass one, call: same, cases: [{ x: 1, returns: 1 }] }
      - { name: pass two, call: same, cases: [{ x: 2, returns: 2 }] }
      - { name: pass three, call: same, cases: [{ x: 3, returns: 3 }] }

  - id: two_thirds
    points: 2
    groups:
      - { name: pass one, call: same, cases: [{ x: 1, returns: 1 }] }
      - { name: pass two, call: same, cases: [{ x: 2, returns: 2 }] }
      - { name: fail three, call: same, cases: [{ x: 3, returns: 4 }] }
