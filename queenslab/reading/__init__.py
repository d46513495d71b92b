"""Reads puzzles and boards from files, from Python values, and from what programs print.

Whatever bears on a file's meaning is honoured or refused, and never dropped.

The path from bytes to a board, for a file that holds `Solution 1:` and then `. Q . .` and so on:

    1. text      decodes the bytes, and makes numbered lines
    2. reader    sees that the file is plain text, and not one of the other forms below
    3. plain     finds no grid of regions in it, and so looks for boards
    4. items     says what each line is: `Solution 1:` is prose, and `. Q . .` is a row of `cells`
    5. printed   gathers the rows that follow one another
    6. boards    cuts them into boards, and sees that each is a drawing and not a list of numbers
    7. drawings  sees that `.` is an empty square, and gives the square of each `Q`
    8. placing   puts those on a model's board

Steps 2 to 7 fill in a `Contents`, which `contents` defines.

The other forms, which `reader` tells apart:

    data         lists and named values, such as `n = 8`, as `brackets` parses them
    solve_text   the text that `solve` writes
    solve_json   the JSON that `solve` writes

Other things that may be in a file:

    regions      a grid of regions; `labels` finds one in plain text
    notation     FEN, names of squares such as `b4`, and whether numbers count from 0 or 1
    headers      the size and the number of stars
    coordinates  the letters and numbers around a grid
    axes         a header such as `col,row` above pairs
    titles       titles and comments, which are passed over

Two other ways in, beside `reader`:

    answers      a program's boards, where one bad board does not stop the rest;
                 `repeats` is its short cut through thousands of drawings
    boardless    answers to a model with no board; `assignments` puts their values in order
"""
