"""Styles: their files, the built-in ones, and drawing with them."""
