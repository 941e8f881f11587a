"""The user studies of Calliffusion and ZiGAN: a page to answer, and scores for the answers."""
