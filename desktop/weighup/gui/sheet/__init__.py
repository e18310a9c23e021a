"""The spreadsheet-style grid."""
