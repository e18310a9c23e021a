"""Freezing Weighup with PyInstaller, the same way on every system."""
