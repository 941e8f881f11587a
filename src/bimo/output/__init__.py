"""Fonts, works and sheets, from glyphs that are already drawn."""
