"""The default engine: warp a printed form into the hand's proportions, then ink it."""
