"""The playground's Python, which runs in a web worker. Each worker runs one command.

commands.py   runs a command line, as a terminal would; start here
adapting.py   changes what a browser cannot run, and says so
streams.py    stands in for the terminal
drawing.py    turns a result into the pictures and tables that the page shows
browser.py    joins all that to JavaScript: the clock, and the parts that load late
gecode.py     lets the `minizinc` solver call MiniZinc's own build for browsers
preparing.py  runs when the site is built: it lists what is built in, and compiles
"""
