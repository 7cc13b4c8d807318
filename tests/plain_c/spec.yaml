# For tests/e2e/test_plain_c.sh. Each program in right/ prints "ok" under plain gcc, or on Windows.
# Each in refused/ fails, and its first line is what the report must say.
format: 1
name: lab
template: template
reference: reference
submit: [lab.c]
leaks: fail

steps:
  - id: all
    points: 1
    groups:
      - name: once
        program: true
        cases:
          - { stdin: "3 año\nsecond line\n", stdout: "ok\n" }
