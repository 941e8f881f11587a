"""Filling the gaps of a font that exists, and UFO for font editors."""
