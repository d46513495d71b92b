"""The playground: queenslab in a browser. `python -m playground site/` builds it.

building.py   puts the site together; start here
packages.py   fetches the pinned packages, with npm and pip
archives.py   packs Python's files, and has `prepare.mjs` compile them
licences.py   gathers the packages' licences
page/         the page; start at main.js
worker/       the Python that runs in the browser; start at commands.py
"""
