"""What the two tabs about the history have in common."""

from weighup.domain.decision import Method
from weighup.gui.panels.panel import WORKING, Panel

_MAIN = (Method.UNIT, Method.JACKKNIFE, Method.OLS, Method.BLEND)


class LearningPanel(Panel):
    def is_wanted(self) -> bool:
        return super().is_wanted() or self.controller.ranking.history is not None

    def main_methods(self) -> list[Method]:
        in_use = self.controller.ranking.method
        return [method for method in Method if method in _MAIN or method is in_use]

    def why_no_study(self) -> str:
        if not (history := self.controller.ranking.history):
            return (
                "Add past cases and how they turned out on the History tab, "
                "and Weighup will show here what really mattered."
            )
        if history.cases.teach:
            return WORKING
        return next(history.cases.oddities(), "There is nothing to learn from yet.")
