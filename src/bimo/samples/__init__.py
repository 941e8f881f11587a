"""Reading what users bring into labelled samples."""
