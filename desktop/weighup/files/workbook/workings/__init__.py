"""The formulas that let a spreadsheet score the table as Weighup does.

The Workings sheet has a row for each row of the Decision sheet, and reads it by position, so that
inserting and sorting rows there breaks nothing. The Words sheet says what each text is worth.
"""
