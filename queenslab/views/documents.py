"""Moved to queenslab/documents.py."""

from ..documents import to_json as to_json
