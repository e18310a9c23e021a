"""Sheets in and out: reading them, finding the table, the saved workbook, and recovery."""
