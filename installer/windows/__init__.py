"""Windows: the per-user setup.exe."""
