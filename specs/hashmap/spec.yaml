format: 1
name: hashmap
title: A hash map that keeps its order
template: ../../student_template/hashmap
reference: ../../reference/hashmap
submit: [list.c, chain.c, map.c, store.c]
provided: callbacks.c
public_checks: sound.c
limits: { cpu: 1 }
leaks: fail

structs:
  List: { tail: last of head, size: count of head }
  Map: { buckets: "[capacity]" }

functions:
  list_append: { list: inout, key: copied }
  list_remove: { list: inout }
  list_clear: { list: inout }
  chain_add: { chain: inout }
  chain_remove: { chain: inout }
  map_new: { free: map_free }
  map_free: { map: taken }
  map_resize: { map: inout }
  map_put: { map: inout, key: copied }
  map_remove: { map: inout }
  map_each: { context: inout of int }
  map_remove_if: { map: inout, context: inout of int }
  map_load: { free: map_free }
  count_unpaired: { words: "[count]" }

excuses:
  - line: "if (map->order.size == map->capacity && !map_resize(map, 2 * map->capacity)) {"
    becomes: "if (map->order.size == map->capacity && !map_resize(map, 3 * map->capacity)) {"
    reason: A map may grow by any factor.
  - line: Map *map = map_new(1, hash, equal);
    becomes: Map *map = map_new(2, hash, equal);
    reason: The first capacity is free to choose.
  - line: "if (!map_remove(map, words[i]) && !map_put(map, words[i], 0)) {"
    becomes: "if (!map_remove(map, words[i]) && !map_put(map, words[i], 1)) {"
    reason: The values are never read.

steps:
  - id: append
    title: Append to the list
    points: 2
    groups:
      - name: examples
        call: list_append
        cases:
          - { list: [], key: ant, value: 1, after: { list: [&ant { key: ant, value: 1 }] } }
          - list: [*ant, &bee { key: bee, value: 2 }]
            key: cat
            value: 3
            after: { list: [*ant, *bee, &cat { key: cat, value: 3 }] }
      - name: every short list, short of memory
        call: list_append
        every:
          list: { of: { key: [ant], value: 1..2 }, length: 0..2 }
          key: ["", ant, a key that is longer than a small buffer would hold]
          value: 7
        out_of_memory: { returns: null, errno: ENOMEM, after: unchanged }

  - id: unlink
    title: Remove from the list
    points: 2
    groups:
      - name: examples
        call: list_remove
        cases:
          - { list: [*ant, *bee, *cat], entry: list->head->next, after: { list: [*ant, *cat] } }
          - { list: [*ant, *bee], entry: list->head->next, after: { list: [*ant] } }
          - { list: [*ant], entry: list->head, after: { list: [] } }
      - name: every entry of every short list
        call: list_remove
        every: { list: { of: { key: [ant], value: 1..2 }, length: 1..4 }, entry: { in: list } }
      - name: clearing
        call: list_clear
        weight: 2
        after: { list: [] }
        cases: [{ list: [*ant] }, { list: [*ant, *bee, *cat] }, { list: [] }]

  - id: chain
    title: Keep a chain
    points: 3
    rules: { in: chain_remove, recursion: required, loops: forbidden }
    groups:
      - name: adding
        call: chain_add
        returns: true
        out_of_memory: { returns: false, errno: ENOMEM, after: unchanged }
        cases:
          - { chain: [], entry: *ant, after: { chain: [{ entry: *ant }] } }
          - chain: [{ entry: *ant }, { entry: *bee }]
            entry: *cat
            one_of:
              - after: { chain: [{ entry: *cat }, { entry: *ant }, { entry: *bee }] }
              - after: { chain: [{ entry: *ant }, { entry: *bee }, { entry: *cat }] }
      - name: finding
        call: chain_find
        given: { chain: [{ entry: *ant }, { entry: *bee }, { entry: *cat }], equal: same_text }
        cases:
          - { key: ant, returns: chain->entry }
          - { key: cat, returns: chain->next->next->entry }
          - { key: BEE, returns: null }
          - { key: BEE, equal: same_letters, returns: chain->next->entry, hint: Compare keys with equal. }
          - { chain: [], key: ant, returns: null }
      - name: removing
        call: chain_remove
        given: { chain: [{ entry: *ant }, { entry: *bee }, { entry: *cat }] }
        cases:
          - { entry: chain->entry, returns: true, after: { chain: [{ entry: *bee }, { entry: *cat }] } }
          - { entry: chain->next->entry, returns: true, after: { chain: [{ entry: *ant }, { entry: *cat }] } }
          - { entry: chain->next->next->entry, returns: true, after: { chain: [{ entry: *ant }, { entry: *bee }] } }
          - { title: another entry with the same key, entry: *bee, returns: false }
          - { chain: [], entry: *ant, returns: false }

  - id: create
    title: Make and free a map
    points: 2
    borrow: earlier
    groups:
      - name: making
        call: map_new
        cases:
          - capacity: 3
            hash: hash_initial
            equal: same_text
            returns: &empty { order: [], buckets: [[], [], []], hash: hash_initial, equal: same_text }
            out_of_memory: { returns: null, errno: ENOMEM }
          - { capacity: 1, hash: hash_text, equal: same_letters }
          - { capacity: 0, hash: hash_text, equal: same_text, returns: null, errno: EINVAL }
      - name: freeing
        call: map_free
        cases:
          - map: *empty
          - map: &three
              order:
                - { as: cat, key: cat, value: 3 }
                - { as: ant, key: ant, value: 1 }
                - { as: ape, key: ape, value: 2 }
              buckets: [[{ entry: ape }, { entry: ant }], [], [{ entry: cat }]]
              hash: hash_initial
              equal: same_text
          - map: null

  - id: find
    title: Find a key
    points: 1
    borrow: earlier
    groups:
      - name: examples
        call: map_find
        given: { map: *three }
        cases:
          - { key: cat, returns: map->order.head }
          - { key: ant, returns: map->order.head->next }
          - { key: ape, returns: map->order.tail }
          - { key: bee, returns: null }
          - { key: dog, returns: null }
          - { key: ANT, returns: null }
          - { key: ANT, map: { <<: *three, equal: same_letters }, returns: map->order.head->next }

  - id: resize
    title: Change the number of buckets
    points: 2
    borrow: earlier
    groups:
      - name: moving the links
        call: map_resize
        returns: true
        check: leaves_a_sound_map
        out_of_memory: { returns: false, errno: ENOMEM, after: unchanged }
        cases:
          - map: *three
            capacity: 5
            after: { map: { order: [*cat, *ant, &ape { key: ape, value: 2 }], capacity: 5, ... } }
          - map: &sparse
              order: [{ as: dog, key: dog, value: 4 }, { as: bee, key: bee, value: 2 }]
              buckets: [[], [{ entry: bee }], [], [{ entry: dog }]]
              hash: hash_initial
              equal: same_letters
            capacity: 2
            after: { map: { order: [&dog { key: dog, value: 4 }, *bee], capacity: 2, ... } }
          - { map: *empty, capacity: 1, after: { map: { order: [], capacity: 1, ... } } }
      - name: too few buckets
        call: map_resize
        errno: EINVAL
        returns: false
        cases:
          - { map: *three, capacity: 2, after: { map: *three } }
          - { map: *empty, capacity: 0, after: { map: *empty } }

  - id: change
    title: Put and remove
    points: 4
    borrow: earlier
    groups:
      - name: putting
        call: map_put
        returns: true
        check: leaves_a_sound_map
        cases:
          - { map: *empty, key: ant, value: 1, after: { map: { order: [*ant], ... } } }
          - title: a key that is there already
            map: *sparse
            key: DOG
            value: 9
            after: { map: { order: [{ key: dog, value: 9 }, *bee], ... } }
          - title: a full map
            map: *three
            key: dog
            value: 4
            after: { map: { order: [*cat, *ant, *ape, *dog], ... } }
      - name: putting, short of memory
        call: map_put
        returns: true
        check: leaves_a_sound_map
        cases:
          - map: *sparse
            key: ant
            value: 1
            after: { map: { order: [*dog, *bee, *ant], ... } }
            out_of_memory: { returns: false, errno: ENOMEM, after: { map: { order: [*dog, *bee], ... } } }
          - map: *three
            key: dog
            value: 4
            after: { map: { order: [*cat, *ant, *ape, *dog], ... } }
            out_of_memory: { returns: false, errno: ENOMEM, after: { map: { order: [*cat, *ant, *ape], ... } } }
      - name: removing
        call: map_remove
        check: leaves_a_sound_map
        cases:
          - { map: *three, key: ant, returns: true, after: { map: { order: [*cat, *ape], ... } } }
          - { map: *three, key: dog, returns: false, after: { map: { order: [*cat, *ant, *ape], ... } } }
          - { map: *sparse, key: BEE, returns: true, after: { map: { order: [*dog], ... } } }
          - { map: *sparse, key: dog, returns: true, after: { map: { order: [*bee], ... } }, out_of_memory: {} }
      - name: every short sequence
        every: &changes
          first: { call: map_put, map: *empty, key: ant, value: 1, as: { map: m } }
          calls:
            - { call: map_put, map: m, key: [ant, ape, bee, dog], value: 2 }
            - { call: map_remove, map: m, key: [ant, ape, bee, dog] }
          last: { call: map_remove, map: m, key: zebra }
          length: 1..3
        judge: returns
        check: leaves_the_same_entries

  - id: callbacks
    title: Visit and filter
    points: 2
    borrow: earlier
    groups:
      - name: visiting
        call: map_each
        cases:
          - { map: *three, visit: print_entry, context: null, stdout: "cat=3\nant=1\nape=2\n" }
          - { map: *three, visit: add_value, context: 10, after: { context: 16 } }
          - { map: *empty, visit: add_value, context: 10, after: { context: 10 } }
      - name: filtering
        call: map_remove_if
        check: leaves_a_sound_map
        given: { map: *three }
        cases:
          - { unwanted: is_below, context: 2, returns: 1, after: { map: { order: [*cat, *ape], ... } } }
          - { unwanted: is_below, context: 0, returns: 0, after: { map: { order: [*cat, *ant, *ape], ... } } }
          - { unwanted: is_below, context: 9, returns: 3, after: { map: { order: [], ... } }, out_of_memory: {} }
          - { unwanted: has_initial, context: a, returns: 2, after: { map: { order: [*cat], ... } } }
          - title: once for each entry, oldest first
            unwanted: is_among_first
            context: 2
            returns: 2
            after: { map: { order: [*ape], ... }, context: 0 }

  - id: save
    title: Save a map
    points: 2
    borrow: earlier
    groups:
      - name: examples
        call: map_save
        credit: each
        given: { path: map.bin }
        returns: true
        cases:
          - { map: *three, writes: { map.bin: &three_file !!binary SE1BUAAAAAMAA2NhdAAAAAMAA2FudAAAAAEAA2FwZQAAAAI= } }
          - title: over an older file
            map: *empty
            files: { map.bin: *three_file }
            writes: { map.bin: &empty_file !!binary SE1BUAAAAAA= }
          - title: negative and large values
            map:
              order:
                - { as: ant, key: ant, value: -2 }
                - { as: bee, key: b e, value: 0x01020304 }
              buckets: [[{ entry: ant }], [{ entry: bee }]]
              hash: hash_initial
              equal: same_text
            out_of_memory: { returns: false, errno: ENOMEM }
            writes: { map.bin: !!binary SE1BUAAAAAIAA2FudP////4AA2IgZQECAwQ= }
          - title: a key of 258 bytes
            map:
              order:
                - as: long
                  key: &long_key
                    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\
                    aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\
                    aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
                  value: 1
              buckets: [[{ entry: long }]]
              hash: hash_initial
              equal: same_text
            writes:
              map.bin: &long_file !!binary |
                SE1BUAAAAAEBAmFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFh
                YWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFh
                YWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFh
                YWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFh
                YWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYQAAAAE=
          - { map: *three, path: absent/map.bin, returns: false, errno: ENOENT }

  - id: load
    title: Load a map
    points: 3
    borrow: [earlier, map_new, map_free]
    groups:
      - name: sound files
        call: map_load
        given: &load { path: map.bin, hash: hash_text, equal: same_text }
        check: returns_a_sound_map
        cases:
          - files: { map.bin: *three_file }
            returns: { order: [*cat, *ant, *ape], hash: hash_text, equal: same_text, ... }
          - { files: { map.bin: *empty_file }, returns: { order: [], ... } }
          - title: unusual keys and values
            files: { map.bin: !!binary SE1BUAAAAAMAA2FudP////4AAAECAwQABGEgYgqAAAAA }
            returns: { order: [{ key: ant, value: -2 }, { key: "", value: 0x01020304 }, { key: "a b\n", value: -2147483648 }], ... }
          - title: a key of 258 bytes
            files: { map.bin: *long_file }
            returns: { order: [{ key: *long_key, value: 1 }], ... }
      - name: damaged files
        call: map_load
        credit: each
        given: *load
        returns: null
        errno: EINVAL
        cases:
          - { title: no file, errno: ENOENT }
          - { title: HMAQ for HMAP, files: { map.bin: !!binary SE1BUQAAAAEAA2FudAAAAAE= } }
          - { title: it ends in the count, files: { map.bin: !!binary SE1BUAAA } }
          - { title: it ends in a key, files: { map.bin: !!binary SE1BUAAAAAEAA2Fu } }
          - { title: it ends in a value, files: { map.bin: !!binary SE1BUAAAAAEAA2FudAAAAA== } }
          - { title: a count that is far too large, files: { map.bin: !!binary SE1BUP////8AA2FudAAAAAE= } }
          - { title: a byte after the last entry, files: { map.bin: !!binary SE1BUAAAAAEAA2FudAAAAAH/ } }
          - { title: a zero byte in a key, files: { map.bin: !!binary SE1BUAAAAAEAA2EAdAAAAAE= } }
          - { title: a key twice, files: { map.bin: !!binary SE1BUAAAAAMAA2FudAAAAAEAA2JlZQAAAAIAA2FudAAAAAM= } }
          - { title: two keys that are equal, equal: same_letters, files: { map.bin: !!binary SE1BUAAAAAIAA2FudAAAAAEAA0FudAAAAAI= } }
      - name: short of memory
        call: map_load
        given: *load
        out_of_memory: { returns: null, errno: ENOMEM }
        cases:
          - { files: { map.bin: *empty_file }, returns: { order: [], ... } }
          - { files: { map.bin: *three_file }, returns: { order: [*cat, *ant, *ape], ... } }

  - id: speed
    title: Count unpaired words, quickly
    points: 2
    borrow: [earlier, map_new, map_free]
    groups:
      - name: examples
        call: count_unpaired
        given: { hash: hash_text, equal: same_text }
        out_of_memory: { returns: -1, errno: ENOMEM }
        cases:
          - { words: [ant, bee, ant, cat, bee, ant], returns: 2 }
          - { words: [ant, Ant], returns: 2 }
          - { words: [ant, Ant], equal: same_letters, returns: 0 }
          - { words: [], returns: 0 }
      - name: 50,000 words
        call: count_unpaired
        given: { hash: hash_text, equal: same_text }
        limits: { cpu: 0.5 }
        sample: { words: { of: { of: a..o, length: 4 }, length: 50000 } }
        size: 1
