"""Words that everyone puts in the same order, such as poor, fair, good and excellent."""

from collections.abc import Collection, Iterator

# Rungs are evenly spaced from the worst to the best. The words on one rung mean the same.
_GRADES = (
    ("terrible", "awful", "very poor", "very bad"),
    ("poor", "bad"),
    ("fair", "ok", "okay", "average", "so-so", "adequate"),
    ("good",),
    ("very good", "great"),
    ("excellent", "outstanding", "superb", "amazing"),
)
# Whether more is better depends on what there is more of.
_AMOUNTS = (
    (("none",), ("very low",), ("low",), ("medium", "med", "moderate"), ("high",), ("very high",)),
    (("tiny",), ("small",), ("medium",), ("large", "big"), ("huge",)),
    (("never",), ("rarely",), ("sometimes",), ("often",), ("always",)),
)


def orders_of(words: Collection[str]) -> Iterator[dict[str, float]]:
    """For each order that these lower-case words could have, how far up it each of them is.

    The lowest of them gets 0 and the highest 1, as a measurement's ends follow the candidates.
    """
    if shares := _shares(words, _GRADES):
        yield shares
    for ladder in _AMOUNTS:
        if shares := _shares(words, ladder):
            yield shares
            yield {word: 1 - share for word, share in shares.items()}


def _shares(words: Collection[str], ladder: tuple[tuple[str, ...], ...]) -> dict[str, float]:
    """Nothing, unless all the words are on this ladder and not all on one rung."""
    rungs = {word: n for n, rung in enumerate(ladder) for word in rung if word in words}
    if len(rungs) < len(words) or len(set(rungs.values())) < 2:
        return {}
    low, high = min(rungs.values()), max(rungs.values())
    return {word: (rung - low) / (high - low) for word, rung in rungs.items()}
