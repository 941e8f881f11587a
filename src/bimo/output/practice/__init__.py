"""Practice sheets: models to copy, in ruled cells."""
