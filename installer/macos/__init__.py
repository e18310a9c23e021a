"""macOS: the application bundle and its disk image."""
