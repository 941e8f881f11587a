"""Scores for drawn glyphs."""
