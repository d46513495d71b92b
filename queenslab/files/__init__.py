"""Reads puzzles and boards from files, Python values and what programs print.

Whatever bears on a file's meaning is honoured or refused, and never dropped. Start at `reader.py`.

The way in
    reader       tells which form a text is in, and hands it to that form's reader
    answers      the same for a program's boards, where one bad board does not stop the rest
    boardless    the same for a model with no board; `assignments` orders its values
The forms
    data         nested lists and named values, as `brackets` parses them
    plain        plain text: `headers` reads its size, `labels` finds a grid of regions in it,
                 and `printed` finds boards in it, from the `items` on its lines;
                 `coordinates` honours a grid's margins, and `axes` the header of pairs
    diagrams     the text that `solve` writes; `reports` reads its JSON
What the forms hold
    boards       one board, as columns, pairs, a drawing (`drawings`), FEN or names (`notation`)
    regions      a grid of regions
Beneath them all
    text         bytes to lines; `titles` takes off a line such as `Q1`; `cells` splits a row
    contents     what was read, and the caller's hints; `placing` puts it on a model's board
"""
