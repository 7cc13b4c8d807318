format: 1
name: geometry
title: Structs by value and by pointer
template: template
reference: reference
submit: geometry.c

structs:
  Polygon: { corners: "[count]" }

steps:
  - id: midpoint
    points: 1
    groups:
      - name: examples
        call: midpoint
        cases:
          - { a: { x: 0, y: 0 }, b: { x: 2, y: 3 }, returns: { x: 1, y: 1.5 } }
          - { a: { x: 0.1, y: -1 }, b: { x: 0.2, y: 1 }, returns: { x: 0.15, y: 0 } }
  - id: area
    points: 1
    groups:
      - name: examples
        call: area
        cases:
          - polygon: { name: wedge, corners: [{ x: 0, y: 0 }, { x: 4, y: 0 }, { x: 0, y: 3 }] }
            returns: 6
          - polygon: { name: clockwise, corners: [{ x: 0, y: 0 }, { x: 0, y: 1 }, { x: 1, y: 0 }] }
            returns: 0.5
          - { polygon: { name: nothing, corners: [] }, returns: 0 }
