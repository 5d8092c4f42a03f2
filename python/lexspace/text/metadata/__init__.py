"""What is known about each document: where it comes from, its types, and choosing by it."""

from .columns import Column, Metadata
from .matching import matching, sort_key
from .sources import from_files, given

__all__ = ["Column", "Metadata", "from_files", "given", "matching", "sort_key"]
