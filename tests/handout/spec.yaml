# Every kind of value and case that a handout has to write, and every kind that it must not.
# All that has to stay behind has SECRET or 7777 in it.
format: 1
name: kinds
template: template
reference: reference
submit: kinds.c
provided: given.c
public_checks: public.c
build: { compiler: gcc, flags: ["-Werror=unused-variable", "-DNOTE=\"a b $c #d\""] }
leaks: ignore

functions:
  flip: { grid: "[rows][cols]", out: "out [cols][rows]" }
  heavy: { free: bag_free }
  push: { head: inout }
  same_list: { head: taken }
  shout: { text: "inout string [size]" }
  copy_file: { free: free }
structs:
  Bag: { items: "[count]" }

steps:
  - id: visible-kinds
    points: 3
    groups:
      - name: values
        cases:
          - { call: flip, grid: "1 2 3 / 4 5 6" }
          - { call: heavy, bag: { items: [{ name: "null", weight: 0.1 }, { name: "é\n", weight: 2 }] }, least: 0 }
          - { call: push, head: [], value: 1 }
          - { call: push, head: [2, 3], value: 1, after: { head: [1, 2, 3] } }
          - { call: same_list, head: [3, 1, 1], returns: [1, 3, 1], compare: { any_order: true } }
          - { call: shout, text: "a??/", size: 9 }
          - { call: shout, text: AB, size: 4, after: { text: ab! }, compare: { ignore_case: true } }
          - { call: find, text: a7c, c: "7", returns: { same_as: text, offset: 1 } }
          - { call: find, text: abc, c: 0xfe, returns: null }
          - { call: negate, result: -9223372036854775808, title: false, .title: a name of ours }
          - { call: negate, result: 1, title: true, hint: "Two lines,\nand */ a comment's end" }
          - { call: divide, a: 0, b: 0 }
          - { call: divide, a: -1, b: 0 }
          - { call: divide, a: 1, b: 3, returns: { one_of: [0.5, 0.33] }, compare: { tolerance: 0.01 } }
          - { call: copy_file, files: { in.txt: "text\n" }, writes: { out.txt: text, other.txt: null } }
          - { call: print_byte, code: x, stdin: e, stdout: "  Byte  x", stderr: e, compare: trimmed }
          - { call: print_byte, code: x, stdout: "Byte x", compare: tokens }
          - { call: print_byte, code: x, stdout: "\n  Byte  x \n", compare: exact }
          - { call: factor, n: 10, check: is_a_factor }
      - name: only for cgrade
        call: print_byte
        cases:
          - { code: x, stdout: '\s+Byte +x', compare: pattern }
          - { code: 0 }
      - name: in part
        cases:
          - { call: factor, n: 4, returns: 2 }
          - { call: factor, n: 7777, check: is_least_factor, title: SECRET }
          - { call: factor, n: 77771, check: is_least_factor, hint: SECRET }
      - { name: SECRET verdict, feedback: verdict, call: factor, cases: [{ n: 77772, hint: SECRET }] }

  - id: unseen
    title: SECRET step
    points: 2
    groups:
      - { name: SECRET hidden, feedback: hidden, call: factor, cases: [{ n: 77774 }] }
      - { name: SECRET sweep, call: factor, every: { n: 77770..77779 } }
