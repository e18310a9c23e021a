"""Weights learned from past cases, and how far to trust them."""
