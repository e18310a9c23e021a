"""Finding the decision in a sheet as its maker laid it out.

`blocks` cuts the sheet into tables, `frame` finds a table's headings and names, the steps listed
in `pipeline` give every row and column a role, and `building` makes the decision from that plan.
"""
