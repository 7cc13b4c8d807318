format: 1
name: calc
title: A calculator for fractions
template: ../../student_template/calc
reference: ../../reference/calc
submit: [calc.c]
checks: [checks.c]
public_checks: [errors.c]

functions:
  stack_new: { free: stack_free }

steps:
  - id: lowest_terms
    title: Put a fraction in lowest terms
    points: 2
    groups:
      - name: examples
        call: fraction_make
        cases:
          - { num: 6, den: 8, returns: { num: 3, den: 4 } }
          - { num: 2, den: -6, returns: { num: -1, den: 3 }, hint: The minus sign goes on top. }
          - { num: -4, den: -2, returns: { num: 2, den: 1 } }
          - { num: 0, den: 5, returns: { num: 0, den: 1 } }
          - { num: 9797, den: 9991, returns: { num: 101, den: 103 } }
      - name: every small fraction
        call: fraction_make
        every: { num: -20..20, den: -20..20 }
        where: has_denominator
        expect: reference

  - id: arithmetic
    title: Add and multiply
    points: 2
    borrow: [fraction_make]
    groups:
      - name: sums
        call: fraction_add
        cases:
          - { a: { num: 1, den: 2 }, b: { num: 1, den: 3 }, returns: { num: 5, den: 6 } }
          - { a: { num: 1, den: 6 }, b: { num: -2, den: 3 }, returns: { num: -1, den: 2 } }
      - name: every small sum
        call: fraction_add
        every: &small_pairs
          a: { num: -6..6, den: 1..6 }
          b: { num: -6..6, den: 1..6 }
        where: are_reduced
        expect: reference
      - name: products
        call: fraction_multiply
        cases:
          - { a: { num: 2, den: 3 }, b: { num: 3, den: 4 }, returns: { num: 1, den: 2 } }
          - { a: { num: -5, den: 1 }, b: { num: 0, den: 1 }, returns: { num: 0, den: 1 } }
      - name: every small product
        call: fraction_multiply
        every: *small_pairs
        where: are_reduced
        expect: reference

  - id: stack
    title: Keep a stack
    points: 3
    leaks: fail
    groups:
      - name: pushing and popping
        weight: 2
        cases:
          - title: last in, first out
            calls:
              - { call: stack_new, as: s, returns: not_null }
              - { call: stack_size, stack: s, returns: 0 }
              - { call: stack_push, stack: s, value: { num: 1, den: 2 } }
              - { call: stack_push, stack: s, value: { num: 3, den: 4 } }
              - { call: stack_size, stack: s, returns: 2 }
              - { call: stack_pop, stack: s, returns: { num: 3, den: 4 } }
              - { call: stack_pop, stack: s, returns: { num: 1, den: 2 } }
              - { call: stack_size, stack: s, returns: 0 }
          - title: two stacks at once
            hint: Keep everything in the struct, and nothing in a global variable.
            calls:
              - { call: stack_new, as: s, returns: not_null }
              - { call: stack_new, as: t, returns: not_null }
              - { call: stack_push, stack: s, value: { num: 1, den: 1 } }
              - { call: stack_push, stack: t, value: { num: 2, den: 1 } }
              - { call: stack_pop, stack: s, returns: { num: 1, den: 1 } }
              - { call: stack_pop, stack: t, returns: { num: 2, den: 1 } }
      - name: a tall stack
        cases:
          - title: over a hundred values, most of them never popped
            hint: The stack must grow as far as it is pushed, and stack_free must free it all.
            calls:
              [
                { call: stack_new, as: s, returns: not_null },
                &push { call: stack_push, stack: s, value: { num: 1, den: 2 } },
                *push, *push, *push, *push, *push, *push, *push, *push, *push, *push, *push, *push,
                *push, *push, *push, *push, *push, *push, *push, *push, *push, *push, *push, *push,
                *push, *push, *push, *push, *push, *push, *push, *push, *push, *push, *push, *push,
                *push, *push, *push, *push, *push, *push, *push, *push, *push, *push, *push, *push,
                *push, *push, *push, *push, *push, *push, *push, *push, *push, *push, *push, *push,
                *push, *push, *push, *push, *push, *push, *push, *push, *push, *push, *push, *push,
                *push, *push, *push, *push, *push, *push, *push, *push, *push, *push, *push, *push,
                *push, *push, *push, *push, *push, *push, *push, *push, *push, *push, *push, *push,
                *push, *push, *push, *push, *push, *push, *push, *push, *push, *push, *push, *push,
                { call: stack_size, stack: s, returns: 109 },
                { call: stack_pop, stack: s, returns: { num: 1, den: 2 } },
                { call: stack_size, stack: s, returns: 108 },
              ]

  - id: calculator
    title: Write the calculator
    points: 3
    borrow:
      - fraction_make
      - fraction_add
      - fraction_multiply
      - [stack_new, stack_free, stack_size, stack_push, stack_pop]
    groups:
      - name: calculations
        program: true
        weight: 2
        cases:
          - { stdin: "1/2 1/3 + =  2/3 3 * =\n", stdout: "5/6\n2\n" }
          - { stdin: "6/-8 =\n-3 =\n0/7 =", stdout: "-3/4\n-3\n0\n" }
          - { title: values that are left over, stdin: "1 2 3 4\n+ * =\n", stdout: "14\n" }
      - name: errors
        program: true
        status: 1
        check: complains
        hint: Print a message on stderr, and stop at once with exit status 1.
        cases:
          - { stdin: "1 +\n" }
          - { stdin: "1 *\n" }
          - { stdin: "1/2 = =\n", stdout: "1/2\n" }
          - { stdin: "1/0 =\n", stdout: "" }
          - { stdin: "5 = 1 2 plus =\n", stdout: "5\n" }

excuses:
  - line: "return den > 0 ? (Fraction){num, den} : (Fraction){-num, -den};"
    becomes: "return den >= 0 ? (Fraction){num, den} : (Fraction){-num, -den};"
    reason: The denominator is never 0.
  - line: stack_free(stack);
    reason: A leak costs nothing in the calculator.
