"""What is known about each document: where it comes from, its types, and choosing by it."""

from .columns import Columns, Metadata
from .matching import matcher
from .sources import from_fields, given, joined

__all__ = ["Columns", "Metadata", "from_fields", "given", "joined", "matcher"]
