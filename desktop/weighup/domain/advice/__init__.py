"""Which one, why, how sure, and what would change it, in sentences that anyone can follow."""
