"""The saved .xlsx, which is both the document and something to send on. See docs/workbook.md."""
