"""The classifier of characters and scripts that both papers score with."""
