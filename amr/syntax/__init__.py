"""Parsing with tree-sitter, shared by the select and flow stages."""
