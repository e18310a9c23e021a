"""Finding the decision in a sheet as its maker laid it out.

1. `blocks` cuts the sheet into tables.
2. `frame` finds a table's headings and body, and `naming` the columns that name its rows.
3. The steps listed in `pipeline` give every row and column a role, and `arithmetic` proves the
   weights and totals. This is done both ways round, and `orientation` picks one. That is a `Plan`.
4. `building` makes the decision that the plan describes, and `reporting` says what was done.
"""
