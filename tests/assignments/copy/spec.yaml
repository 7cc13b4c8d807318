format: 1
name: copy
title: Copy a file
template: template
reference: reference
submit: copy.c

steps:
  - id: copy
    points: 2
    groups:
      - name: text
        program: true
        compare: exact
        cases:
          - args: [from.txt, to.txt]
            files: { from.txt: "one\ntwo \n" }
            writes: { to.txt: "one\ntwo \n" }
          - args: from.txt "old copy.txt"
            files: { from.txt: new, old copy.txt: something longer }
            writes: [old copy.txt]
          - { args: [absent, to.txt], status: 1, writes: { to.txt: null } }
      - name: any bytes
        program: true
        compare: exact
        args: [a, b]
        cases:
          - { files: { a: "x\0y\r\n" }, writes: { b: "x\0y\r\n" } }
          - { files: { a: "" }, writes: { b: "" } }
