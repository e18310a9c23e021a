"""The experiments of the two articles behind Weighup, to be rerun at will."""
