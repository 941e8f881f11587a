"""`python -m bimo`, which is also how `accelerate launch -m bimo` starts it."""

from bimo.cli import main

if __name__ == "__main__":
    main()
