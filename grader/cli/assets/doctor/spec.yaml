# What `cgrade doctor` grades. It knows the verdict that each step of flawed.txt must get.
format: 1
name: doctor
template: template
reference: reference
submit: [doctor.c]
leaks: fail
steps:
  - { id: right, points: 1, groups: [{ name: all, call: right, every: { n: 1..3 } }] }
  - { id: wrong, points: 1, groups: [{ name: all, call: wrong, every: { n: 1..3 } }] }
  - { id: overrun, points: 1, groups: [{ name: all, call: overrun, every: { n: 1..3 } }] }
  - { id: overflow, points: 1, groups: [{ name: all, call: overflow, every: { n: 1..3 } }] }
  - { id: leaky, points: 1, groups: [{ name: all, call: leaky, every: { n: 1..3 } }] }
  - { id: misspelt, points: 1, groups: [{ name: all, call: misspelt, every: { n: 1..3 } }] }
