"""Reads the fenced blocks of a Markdown page.

python                  is run, after the page's earlier ones
sh                      each line is run, and must exit 0 unless it ends in `# exit N`
text, right after those is what they printed
any, with title="NAME"  is saved as the file NAME
any, with from="PATH"   is quoted from that file of the project
"""

import re
from typing import NamedTuple

from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_FENCE = re.compile(r"^```(\w+)(?: (title|from)=\"(.+?)\")?\n(.*?)^```\n", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    language: str
    attribute: str | None
    name: str | None
    text: str
    follows_at_once: bool  # nothing but blank lines parts it from the block before


def blocks(page):
    source, end = page.read_text(encoding="utf-8"), 0
    for match in _FENCE.finditer(source):
        yield Block(*match.groups(), not source[end : match.start()].strip())
        end = match.end()
