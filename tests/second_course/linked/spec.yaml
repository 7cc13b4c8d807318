format: 1
name: linked
template: template
reference: reference
submit: linked.c

structs:
  List: { tail: last of head, size: count of head }
  Ring: { next: circular }
  Vertex: { edges: "[degree]" }
  Graph: { vertices: "[count]" }
  Table: { buckets: "[size] any_order", count: count of buckets }

functions:
  list_push: { list: inout }
  list_remove: { list: inout }
  count_up: { free: cells_free }
  reversed: { list: taken, free: cells_free }
  tree_insert: { root: taken }
  turn_edge: { graph: inout }
  table_add: { table: inout }

steps:
  - id: push
    points: 1
    groups:
      - name: examples
        call: list_push
        cases:
          - { list: [], value: 1, returns: true, after: { list: [1] } }
          - { list: [1, 2], value: 3, after: { list: { head: [1, 2, 3], size: 3 } } }
      - name: every short list
        call: list_push
        every: { list: { of: 0..1, length: 0..3 }, value: 7 }
        out_of_memory: { returns: false, after: unchanged }
  - id: remove
    points: 1
    groups:
      - name: examples
        call: list_remove
        cases:
          - { list: [1, 2, 3], node: list->head->next, after: { list: [1, 3] } }
          - { node: list->tail, list: [1, 2] }
      - name: every node
        call: list_remove
        every: { list: { of: 5, length: 1..4 }, node: { in: list } }
        count: 10
  - id: find
    points: 1
    groups:
      - name: examples
        call: list_find
        cases:
          - { list: [4, 4, 5], value: 4, returns: list->head }
          - { list: [4], value: 5, returns: null }
  - id: ring
    points: 1
    groups:
      - { name: made, call: ring_of, cases: [{ n: 2, returns: [0, 0] }, { n: 0 }, { n: 3 }] }
      - { name: given, call: ring_length, every: { ring: { of: 1, length: 0..4 } } }
  - id: cycle
    points: 1
    groups:
      - name: examples
        call: has_cycle
        cases:
          - { list: [1, { as: b, value: 2 }, { value: 3, next: b }], returns: true }
          - { list: [1, 2, 3], returns: false }
  - id: long
    points: 1
    groups:
      - { name: made, feedback: verdict, call: count_up, cases: [{ n: 2100 }, { n: 100000 }] }
      - { name: given, call: reversed, sample: { list: { of: 0..9, length: 50000 } }, size: 2 }
  - id: tree
    points: 1
    groups:
      - name: examples
        call: tree_insert
        cases:
          - { root: { key: 2, left: 1 }, key: 3, returns: { key: 2, left: 1, right: 3 } }
          - { root: null, key: 3 }
      - name: every search tree
        call: tree_insert
        every: { root: { nodes: 0..4, counting_by: 2 }, key: [1, 5, 9] }
        count: 69
      - name: every successor
        call: tree_next
        every: { root: { nodes: 1..3, counting_by: 1 }, node: { in: root } }
  - id: shared
    points: 1
    groups:
      - { name: full trees, call: full_tree, cases: [{ depth: 1 }, { depth: 4 }] }
  - id: graph
    points: 1
    groups:
      - name: examples
        cases:
          - call: edges_into_first
            graph: &triangle
              - { as: a, name: a, edges: [b, c] }
              - { as: b, name: b, edges: [a] }
              - { as: c, name: c, edges: [a, c] }
            returns: 2
          - { call: edges_into_first, graph: [{ name: a, edges: [] }], returns: 0 }
          - { call: turn_edge, graph: *triangle, from: 1, to: 2 }
  - id: table
    points: 1
    groups:
      - name: examples
        call: table_add
        cases:
          - { table: { buckets: [[2], []] }, value: 4, after: { table: { buckets: [[2, 4], []] } } }
          - { table: { buckets: [[2], [1, 3]] }, value: 5 }
