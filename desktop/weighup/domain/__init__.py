"""Decisions and their arithmetic. Nothing here knows of Qt or of files."""
