"""The lab: the two articles’ experiments, live."""
