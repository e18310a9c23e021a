"""A count of the ways in which one characteristic's cells are written."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from weighup.domain.arrays import Floats
from weighup.domain.values.cells import Cells
from weighup.domain.values.forms import Form, Sort


class Census:
    """Of several runs of cells at once, as candidates and past cases share one notation."""

    def __init__(self, runs: Sequence[Cells]) -> None:
        self._runs = runs
        self.forms: Counter[Form] = Counter()
        for cells in runs:
            self.forms.update(cells.counts)

    def count(self, *sorts: Sort) -> int:
        """How many cells are of these sorts."""
        return sum(count for form, count in self.forms.items() if form.sort in sorts)

    def forms_of(self, *sorts: Sort) -> set[Form]:
        return {form for form in self.forms if form.sort in sorts}

    def numbers(self, forms: set[Form]) -> Floats:
        """(2, cells): the first and the second numbers of the cells that have these forms."""
        masks = [(cells, cells.having(forms)) for cells in self._runs]
        return np.hstack([[cells.first[mask], cells.second[mask]] for cells, mask in masks])
