"""What a move costs, beside its peers, in one run. `make bench` runs it."""
