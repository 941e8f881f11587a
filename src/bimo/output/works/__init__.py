"""Finished works: scrolls, banners, couplets, squares and fans."""
