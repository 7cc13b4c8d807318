# The tests add the policies. Each function of wrong/ gives the right answer and has one flaw.
format: 1
name: policies
template: template
reference: reference
submit: flaws.c

steps:
  - { id: warns, points: 2, groups: [{ name: numbers, call: warns, every: { n: 1..2 } }] }
  - { id: leaks, points: 2, groups: [{ name: numbers, call: leaks, every: { n: 1..2 } }] }
  - { id: overruns, points: 2, groups: [{ name: numbers, call: overruns, every: { n: 1..2 } }] }
