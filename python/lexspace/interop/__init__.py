"""lexspace inside other libraries."""
