"""Finding wrong glyphs, by laying the printed form over each."""
