"""Cutting pages into glyphs: lift the ink, find its lines, and match their pieces to a text."""
