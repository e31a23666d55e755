"""Cards and moves as people write them."""
