"""What is known about each document: where it comes from, its types, and choosing by it."""

from .columns import Columns, Metadata
from .matching import matcher, sort_key
from .sources import from_files, given, joined

__all__ = ["Columns", "Metadata", "from_files", "given", "joined", "matcher", "sort_key"]
