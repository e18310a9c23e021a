"""The pyqtgraph plots. They are slow to import, so the first screen does without them."""
