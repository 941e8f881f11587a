"""One function for each command. `import bimo` shows them all."""
