"""Glyph images and outlines, the printed source forms, and tracing."""
