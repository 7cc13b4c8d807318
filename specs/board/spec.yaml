format: 1
name: board
title: Lists, grids and a two-player game
template: ../../student_template/board
reference: ../../reference/board
submit: [board.c]
checks: [checks.c]
public_checks: [dialogue.c]

leaks: ignore
grid: { marks: "xo-", ruled: true }

functions:
  all_have_value: { list: "[length]" }
  all_equal: { list: "[length]" }
  select_row: { array: "[rows][cols]", out: "out [cols]" }
  select_col: { array: "[rows][cols]", out: "out [rows]" }
  select_main_diag: { array: "[n][n]", out: "out [n]" }
  select_counter_diag: { array: "[n][n]", out: "out [n]" }
  winner: { board: "[n][n]" }
  display_board: { board: "[n][n]" }
  make_board: { returns: "[n][n]", free: free_board }

steps:
  - id: all_have_value
    title: Check a list for open squares
    points: 1
    groups:
      - name: examples
        call: all_have_value
        hint: &value_hint Look at every element from 0 to length - 1. Anything but '-' is a value.
        cases:
          - { list: [x, o, x], returns: true }
          - { list: [-1], returns: true, hint: "The number -1 is a value. Only '-' is not." }
          - { list: [1, "-", 2, o, 8, 10], returns: false }
          - { list: [], returns: true, hint: "An empty list has no '-' in it." }
          - { list: [301, 1000], returns: true, hint: An element is an int. A char is too small. }
          - { list: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, "-"], returns: false }
      - name: every short list
        call: all_have_value
        every: { list: { of: [x, "-", o, 0], length: 0..5 } }
        expect: reference
        hint: *value_hint

  - id: all_equal
    title: Check a list for equality
    points: 1
    borrow: earlier
    groups:
      - name: examples
        call: all_equal
        hint: &equal_hint Compare every element with the first, and remember that none may be '-'.
        cases:
          - { list: [x, x, x], returns: true }
          - { list: [x, o, o], returns: false }
          - { list: ["-", "-", "-"], returns: false, hint: "Open squares do not count as equal." }
          - { list: [], returns: true, hint: "An empty list counts as equal, and has no list[0]." }
          - { list: [x, x, x, x, x], returns: true }
          - { list: [1000, 1000], returns: true, hint: An element is an int. A char is too small. }
          - { list: [7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 8], returns: false }
      - name: every short list
        call: all_equal
        every: { list: { of: [x, "-", o, 0], length: 0..5 } }
        expect: reference
        hint: *equal_hint

  - id: select_row_col
    title: Select a row or a column
    points: 2
    borrow: earlier
    groups:
      - name: row examples
        call: select_row
        hint: &row_hint Row i is array[i][0] to array[i][cols - 1].
        cases:
          - { array: "1 2 3 / 4 5 6 / 7 8 9", i: 0, out: [1, 2, 3] }
          - { array: "1 2 3 / 4 5 6 / 7 8 9", i: 2, out: [7, 8, 9] }
          - { array: "1 2 3 4 / 5 6 7 8", i: 1, out: [5, 6, 7, 8] }
      - name: rows of every shape
        call: select_row
        made_by: each_row
        expect: reference
        hint: *row_hint
      - name: column examples
        call: select_col
        hint: &column_hint Column i is array[0][i] to array[rows - 1][i].
        cases:
          - { array: "1 2 3 / 4 5 6 / 7 8 9", i: 0, out: [1, 4, 7] }
          - { array: "1 2 3 / 4 5 6 / 7 8 9", i: 2, out: [3, 6, 9] }
          - { array: "1 2 / 3 4 / 5 6 / 7 8", i: 1, out: [2, 4, 6, 8] }
      - name: columns of every shape
        call: select_col
        made_by: each_column
        expect: reference
        hint: *column_hint

  - id: diagonals
    title: Select a diagonal
    points: 2
    borrow: earlier
    groups:
      - name: main diagonal examples
        call: select_main_diag
        hint: &main_hint The main diagonal has n elements, and each has the same row and column.
        cases:
          - { array: "1 2 3 / 4 5 6 / 7 8 9", out: [1, 5, 9] }
          - { array: "1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 13 15 16", out: [1, 6, 11, 16] }
      - name: main diagonals of every size
        call: select_main_diag
        made_by: square_grids
        expect: reference
        hint: *main_hint
      - name: counter diagonal examples
        call: select_counter_diag
        hint: &counter_hint Start at the top right, array[0][n - 1], and go down and to the left.
        cases:
          - { array: "1 2 3 / 4 5 6 / 7 8 9", out: [3, 5, 7] }
          - { array: "1 2 / 3 4", out: [2, 3] }
      - name: counter diagonals of every size
        call: select_counter_diag
        made_by: square_grids
        expect: reference
        hint: *counter_hint

  - id: winner
    title: Find the winner
    points: 2
    borrow: earlier
    groups:
      - name: examples
        call: winner
        hint: &winner_hint >-
          Test every row, every column and both diagonals first. Only a full board with no line is
          a DRAW, and a line of '-' wins nothing.
        cases:
          - { board: "---/---/---", returns: NO_WINNER }
          - { board: "xxx/---/---", returns: X_WINS }
          - { board: "o--/-o-/--o", returns: O_WINS }
          - { board: "--x/--x/--x", returns: X_WINS }
          - { board: "xox/xoo/oxx", returns: DRAW }
          - { board: "xox/xoo/o-x", returns: NO_WINNER }
      - name: every board
        call: winner
        every: { board: { of: ["-", x, o], size: 3 } }
        where: at_most_one_winner
        count: 19371
        expect: reference
        hint: *winner_hint

  - id: display_board
    title: Display the board
    points: 1
    borrow: earlier
    groups:
      - name: examples
        call: display_board
        compare: trimmed
        hint: &display_hint >-
          A square is its mark with two spaces on each side. Put | only between squares, and a line
          of dashes only between rows.
        cases:
          - board: "xox/xoo/o-x"
            stdout: |2
                x  |  o  |  x
              -----+-----+-----
                x  |  o  |  o
              -----+-----+-----
                o  |  -  |  x
          - board: "-x-/--o/---"
            stdout: |2
                -  |  x  |  -
              -----+-----+-----
                -  |  -  |  o
              -----+-----+-----
                -  |  -  |  -
      - name: many boards
        call: display_board
        sample: { board: { of: ["-", x, o], size: 3 } }
        size: 40
        where: at_most_one_winner
        expect: reference
        compare: trimmed
        hint: *display_hint

  - id: play_game
    title: Play a game
    points: 1
    # play_game may call play_game_n, which then holds the game that this step is for. So that one
    # is never lent.
    borrow: [earlier, [make_board, free_board]]
    groups:
      - name: games
        call: play_game
        check: follows_dialogue
        cases:
          - title: x wins
            stdin: "0 0\n1 0\n0 1\n1 1\n0 2\n"
            hint: >-
              Mark board[row][col] for the player, and then change player. The game needs your
              winner and display_board.
          - title: o wins
            stdin: "0 0\n0 2\n1 0\n1 1\n2 2\n2 0\n"
          - title: a draw
            stdin: "0 0\n0 1\n0 2\n1 1\n1 0\n1 2\n2 1\n2 0\n2 2\n"
          - title: a win on the last square
            stdin: "0 0\n0 1\n0 2\n1 0\n1 1\n1 2\n2 1\n2 0\n2 2\n"
            hint: A full board with a line on it is a win.
          - title: the input ends
            stdin: "1 1\n0 2\n"
            hint: When read_move returns false, return without announcing a result.
          - title: o picks the square of x
            stdin: "0 1\n0 1\n2 0\n"
            hint: &taken_hint >-
              A square is taken if it holds either mark. Print a message, mark nothing, and keep
              the same player.
          - { title: x picks the square of o twice, stdin: "0 1\n2 0\n2 0\n2 0\n", hint: *taken_hint }
          - { title: x picks its own square, stdin: "1 2\n0 1\n1 2\n", hint: *taken_hint }
          - { title: o picks its own square, stdin: "1 2\n0 1\n0 0\n0 1\n", hint: *taken_hint }
          - title: bad input
            stdin: "hello\n1\n3 0\n0 3\n-1 0\n0 -1\n2 0\n9 9\n0 0\n"
            hint: The template's read_move answers bad input. Keep it as it is.
          - title: a whole game with slips
            stdin: "2 2\n2 1\n2 2\n2 1\n2 0\nword\n1 1\n1 2\n1 0\n0 1\n0 2\n1 1\n0 0\n"
            hint: A taken square or a bad line is not a move, and does not bring the end closer.

  - id: make_board
    title: Make and free a board
    points: 2
    bonus: true
    leaks: fail
    borrow: earlier
    groups:
      - name: examples
        hint: &make_hint >-
          Give each row its own n ints, all '-'. Then free_board must free every block that
          make_board allocated, the array of rows last.
        cases:
          - { call: make_board, n: 3, returns: "---/---/---" }
          - { call: make_board, n: 1, returns: [["-"]] }
          - title: each call makes a new board
            calls:
              - { call: make_board, n: 4, returns: "----/----/----/----" }
              - { call: make_board, n: 4, returns: "----/----/----/----" }
      - name: every size
        call: make_board
        every: { n: 1..8 }
        expect: reference
        hint: *make_hint

  # Size 3 of winner and display_board has its own steps, so it is not asked again here.
  - id: any_size
    title: Play at any size
    points: 2
    bonus: true
    leaks: fail
    borrow: earlier
    groups:
      - name: winner examples
        call: winner
        hint: &size_hint >-
          An n by n board has n rows, n columns and two diagonals, and only a line of all n squares
          wins. Look for a 3, or a 2, that should depend on n.
        cases:
          - { board: "x--o/x-o-/xo--/o--x", returns: O_WINS }
          - { board: "xxx-/oo--/o---/----", returns: NO_WINNER }
          - { board: "xxoo/ooxx/xxoo/ooxx", returns: DRAW }
          - { board: [[x]], returns: X_WINS }
      - name: winners of each size
        call: winner
        made_by: boards_of_other_sizes
        where: at_most_one_winner
        expect: reference
        hint: *size_hint
      - name: pictures
        weight: 2
        call: display_board
        compare: trimmed
        hint: >-
          There are n rows of n squares. Between two rows goes a line with one ----- for each
          column, joined by +.
        cases:
          - board: "xo/-x"
            stdout: |2
                x  |  o
              -----+-----
                -  |  x
          - { board: [[o]], expect: reference }
          - { board: "xo--/-x-o/o--x/---o", expect: reference }
          - { board: "-x--o/o---x/--xo-/x----/-o-x-", expect: reference }
          - { board: "x-o--x/-o--x-/---x-o/o-x---/-x--o-/--o--x", expect: reference }
      - name: game examples
        weight: 2
        call: play_game_n
        check: follows_dialogue
        hint: &game_hint >-
          Play as in play_game, with n in place of 3. Free the board however the game ends, even
          when the input runs out.
        cases:
          - { n: 2, stdin: "2 0\n0 1\n1 1\n1 0\n" }
          - { n: 2, stdin: "0 1\n" }
          - { n: 4, stdin: "4 0\n3 0\n0 0\n3 1\n0 1\n3 2\n0 2\n3 3\n" }
      - name: games of each size
        weight: 2
        call: play_game_n
        made_by: games_of_each_size
        check: follows_dialogue
        hint: *game_hint

excuses:
  - line: return (Outcome)line[0];
    becomes: return (Outcome)line[1];
    reason: The squares of a full line are all the same, and a board of one square is won by its row.
  - line: fflush(stdout);
    reason: It only makes the prompt appear sooner on a terminal.
