"""Character sets, regions, and text as users type and save it."""
