"""ZiGAN (Wen et al., 2021): a hand from a few pairs and many unpaired Song glyphs."""
