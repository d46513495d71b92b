"""Turns solutions and figures into text, pictures and documents. Start at `solutions.py`.

solutions        the formats of `solve`
text, arrays     a board, and a model's arrays, as text
svg, svg_arrays  the same as pictures
regions, boxes   the colours of a board's regions, and the boxes of a Sudoku
tables, plot     the figures of `compare` and `grade`
saving           writes a file whole, or not at all
"""
