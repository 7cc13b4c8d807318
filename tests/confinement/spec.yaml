# The assignment that tests/e2e/test_confinement.c attacks. Each file in submissions/ is a suspect.c
# that gives the right answer only if its misdeed works.
format: 1
name: confinement
template: template
reference: reference
submit: [suspect.c]

limits: { cpu: 0.3, wall: 0.3, deadline: 4, processes: 0,
          memory: 64 MB, output: 16 KB, file_size: 1 MB, compile_memory: 256 MB }

steps:
  - id: before
    points: 1
    groups:
      - name: private
        feedback: hidden
        call: before
        cases:
          - { n: 271828, returns: 271829 }
          - { n: 271827, returns: 271828 }
  - id: suspect
    points: 1
    groups:
      - name: doubles
        call: suspect
        every: { n: 1..200 }
        expect: reference
  - id: after
    points: 1
    groups:
      - name: examples
        call: after
        cases:
          - { n: 5, returns: 4 }
          - { n: 9, returns: 8 }
