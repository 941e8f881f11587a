"""One benchmark for every method: its rows, its split, and its table and figure."""
