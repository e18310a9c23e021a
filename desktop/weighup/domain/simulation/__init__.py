"""The chance of being best: draw plausible weights and unknowns, rank, and repeat."""
