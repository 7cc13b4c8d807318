format: 1
name: ai
title: A computer player
template: ../../student_template/ai
reference: ../../reference/ai
submit: [ai.c]

# Room for a minimax without pruning on the empty board, with sanitizers and a debug print.
limits: { cpu: 5, output: 8 MB }
leaks: ignore

# Pictures show the board as a player sees it: b[0][0] is at the bottom left.
grid: { index: column_row, origin: bottom, blank: "." }

functions:
  hasWon: { b: "[3]" }
  nextBoard: { b: "inout [3]", returns: "[3]" }

steps:
  - id: has_won
    title: Recognise a win
    points: 6
    groups:
      - name: examples
        call: hasWon
        hint: &line_hint >-
          Test the three rows, the three columns and the two diagonals. All three squares must
          be == p.
        cases:
          - { title: an empty board, b: ".../.../...", p: x, returns: false }
          - { title: top row, b: "xxx/oo./...", p: x, returns: true }
          - { title: middle row, b: "x.x/ooo/.x.", p: o, returns: true }
          - { title: bottom row, b: ".../o.o/xxx", p: x, returns: true }
          - { title: left column, b: "ox./o.x/o..", p: o, returns: true }
          - { title: middle column, b: "ox./.x./.xo", p: x, returns: true }
          - { title: right column, b: "x.o/.xo/..o", p: o, returns: true }
          - { title: rising diagonal, b: "o.x/.xo/x..", p: x, returns: true }
          - { title: falling diagonal, b: "ox./xo./..o", p: o, returns: true }
          - title: the other player's line
            b: "xxx/oo./..."
            p: o
            returns: false
            hint: Only a line of p's own marks counts.
          - { title: two in a line, b: "o../.x./x.o", p: x, returns: false }
          - { title: a drawn game, b: "xox/xoo/oxx", p: x, returns: false }
      - name: every board
        call: hasWon
        every: &every_board_and_player
          b: { of: [" ", x, o] }
          p: [x, o]
        where: at_most_one_winner
        count: 38742 # 19,371 boards, with each player
        expect: reference
        hint: *line_hint

  # Only this step judges the returned pointer, so that a wrong one is charged once.
  - id: legal_move
    title: Make a legal move
    points: 4
    borrow: [hasWon]
    groups:
      - name: examples
        call: nextBoard
        returns: { same_as: b }
        hint: &legal_hint Change one open square of b itself to p, then return b.
        cases:
          - { title: the last open square, b: "xox/xoo/ox.", p: x, after: { b: "xox/xoo/oxx" } }
          - title: the last open square for o
            b: "x.o/oxx/xoo"
            p: o
            after: { b: "xoo/oxx/xoo" }
          - title: two open squares
            b: "xox/.o./oxo"
            p: x
            after:
              b: { one_of: ["xox/xo./oxo", "xox/.ox/oxo"] }
          - title: the middle of a game
            b: "ox./xo./.ox"
            p: o
            after:
              b: { one_of: ["oxo/xo./.ox", "ox./xoo/.ox", "ox./xo./oox"] }
      - name: every position
        call: nextBoard
        every: *every_board_and_player
        where: is_turn_of_p
        count: 9040
        returns: { same_as: b }
        check: is_one_move
        hint: *legal_hint

  - id: must_win
    title: Take a win
    points: 5
    borrow: [hasWon]
    groups:
      - name: scenarios
        call: nextBoard
        hint: &win_hint Try every open square for a win of your own before anything else.
        cases:
          - { title: top row, b: "x.x/o../.o.", p: x, after: { b: "xxx/o../.o." } }
          - { title: middle row, b: "x../oo./.x.", p: o, after: { b: "x../ooo/.x." } }
          - { title: bottom row, b: "o../..o/.xx", p: x, after: { b: "o../..o/xxx" } }
          - { title: left column, b: "o.x/.x./o..", p: o, after: { b: "o.x/ox./o.." } }
          - { title: middle column, b: "ox./.xo/...", p: x, after: { b: "ox./.xo/.x." } }
          - { title: right column, b: "x../..o/.xo", p: o, after: { b: "x.o/..o/.xo" } }
          - { title: rising diagonal, b: "o.x/..o/x..", p: x, after: { b: "o.x/.xo/x.." } }
          - { title: falling diagonal, b: "ox./xo./...", p: o, after: { b: "ox./xo./..o" } }
          - { title: a win beats a block, b: "oo./.../xx.", p: x, after: { b: "oo./.../xxx" } }
          - title: a win beats a block for o
            b: "xx./..x/oo."
            p: o
            after: { b: "xx./..x/ooo" }
          - title: two ways to win
            b: "x.x/.oo/xo."
            p: x
            after:
              b: { one_of: ["xxx/.oo/xo.", "x.x/xoo/xo."] }
          - { title: the last open square, b: "xox/oxo/ox.", p: x, after: { b: "xox/oxo/oxx" } }
      - name: every position with a win
        call: nextBoard
        every: *every_board_and_player
        where: p_can_win
        count: 4716
        check: wins_at_once
        hint: *win_hint

  - id: must_block
    title: Block a threat
    points: 5
    borrow: [hasWon]
    groups:
      - name: scenarios
        call: nextBoard
        hint: &block_hint >-
          Find a square where the other player would win, and put your own mark there,
          even if the game is lost anyway.
        cases:
          - { title: the example on the sheet, b: ".../.ox/xo.", p: x, after: { b: ".x./.ox/xo." } }
          - { title: top row, b: "x.x/.o./...", p: o, after: { b: "xox/.o./..." } }
          - { title: middle row, b: "x../oo./..x", p: x, after: { b: "x../oox/..x" } }
          - { title: bottom row, b: ".../.o./.xx", p: o, after: { b: ".../.o./oxx" } }
          - { title: left column, b: "o../.x./o..", p: x, after: { b: "o../xx./o.." } }
          - { title: middle column, b: ".x./.x./o..", p: o, after: { b: ".x./.x./oo." } }
          - { title: right column, b: ".../.xo/..o", p: x, after: { b: "..x/.xo/..o" } }
          - { title: rising diagonal, b: "o.x/.../x..", p: o, after: { b: "o.x/.o./x.." } }
          - { title: falling diagonal, b: "ox./.o./...", p: x, after: { b: "ox./.o./..x" } }
          - title: two threats at once
            b: "x.x/.o./o.x"
            p: o
            after:
              b: { one_of: ["xox/.o./o.x", "x.x/.oo/o.x"] }
          - { title: the last open square, b: "xox/xoo/.xo", p: o, after: { b: "xox/xoo/oxo" } }
      - name: every position with a threat
        call: nextBoard
        every: *every_board_and_player
        where: p_must_block
        count: 2968
        check: blocks_a_line
        hint: *block_hint

  - id: perfect_play
    title: Play perfectly
    points: 2
    bonus: true
    borrow: [hasWon]
    groups:
      # No fixed order of squares passes both "answer the centre" and the two pairs of corners.
      - name: scenarios
        call: nextBoard
        hint: &perfect_hint >-
          Look ahead to the end of the game, and assume that the other player always finds the
          best reply. The sheet describes how, as minimax.
        cases:
          - { title: answer a corner, b: "x../.../...", p: o, after: { b: "x../.o./..." } }
          - { title: answer another corner, b: ".../.../..o", p: x, after: { b: ".../.x./..o" } }
          - title: answer the centre
            b: ".../.x./..."
            p: o
            after:
              b: { one_of: ["o../.x./...", "..o/.x./...", ".../.x./o..", ".../.x./..o"] }
          - title: opposite corners
            b: "x../.o./..x"
            p: o
            after:
              b: { one_of: ["xo./.o./..x", "x../oo./..x", "x../.oo/..x", "x../.o./.ox"] }
          - title: the other opposite corners
            b: "..o/.x./o.."
            p: x
            after:
              b: { one_of: [".xo/.x./o..", "..o/xx./o..", "..o/.xx/o..", "..o/.x./ox."] }
          - title: an opponent on the diagonal
            b: "o../.x./..x"
            p: o
            after:
              b: { one_of: ["o.o/.x./..x", "o../.x./o.x"] }
          - title: make two threats
            b: "xo./.x./..o"
            p: x
            after:
              b: { one_of: ["xo./xx./..o", "xo./.x./x.o"] }
          - title: force a win
            b: "xo./.../..."
            p: x
            after:
              b: { one_of: ["xo./x../...", "xo./.x./...", "xo./.../x.."] }
          - title: force a win as o
            b: "o../.../..x"
            p: o
            after:
              b: { one_of: ["o.o/.../..x", "o../.../o.x"] }
          - title: punish an edge
            b: ".x./o../..."
            p: x
            after:
              b: { one_of: ["xx./o../...", ".x./ox./..."] }
      - name: every position
        call: nextBoard
        every: *every_board_and_player
        where: is_turn_of_p
        count: 9040
        check: gives_nothing_away
        hint: *perfect_hint

excuses:
  - line: if (best.square == NO_SQUARE || outcome > best.outcome) {
    becomes: if (best.square == NO_SQUARE || outcome >= best.outcome) {
    reason: The last of the best moves is as good as the first.
  - line: "number = 3 * number + (mark == OPEN ? 0 : mark == p ? 1 : 2);"
    becomes: "number = 3 * number + (mark == OPEN ? 0 : mark != p ? 1 : 2);"
    reason: Each position still has a number of its own.
  - line: known[position] = true;
    reason: A player that forgets is only slower, and stays within the time limit.
