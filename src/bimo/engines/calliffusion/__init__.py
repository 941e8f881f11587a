"""Calliffusion (Liao, Xia and Wang, 2023): calligraphy from a text prompt, by diffusion."""
