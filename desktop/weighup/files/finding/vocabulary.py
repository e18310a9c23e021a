"""The labels that people give to the parts of their tables. All are matched on `spaced` text."""

import re

from weighup.domain.words import any_of, spaced

LONGEST_LABEL = 200  # characters; no more of a cell is matched
_TRIMMINGS = r"(?:\s*[(\[].*|\s*(?:in )?%|[\s:.*=?])*"


def _label(cores: str, fillers: str = "the") -> re.Pattern[str]:
    """A whole label made of one of these words, fillers around it, and brackets after it.

    The words are patterns, parted by spaces; so a space within one is written as a dot.
    """
    core = "|".join(cores.split())
    filler = "|".join(fillers.split())
    words = rf"(?:(?:{filler})[ -]*)*(?:{core})(?:[ -]*(?:{filler}|{core}))*"
    return re.compile(rf"{words}{_TRIMMINGS}\Z", re.DOTALL)


WEIGHT = _label(
    r"weights? weightings? weightage wt importance priority gewicht(ung|e)?(sfaktor)? wichtigkeit "
    r"poids pond[eé]raci[oó]n pondération pesos? importancia weging vikt waga coeff?(icient)? "
    r"multiplier significance importanza wegingsfactor ważność priorit[äé]t? prioridad вес 权重 "
    r"how.important.*",
    r"criteri(on|a) relative normali[sz]ed factor my our of rating level score value assigned "
    r"avg\.? average mean combined to.(me|us) [01](-|–|.to.)\d\d? %",
)
# A laptop has a weight and a task a priority, so these may be characteristics like any other.
MAYBE_NOT_WEIGHT = _label("weight wt gewicht poids peso vikt waga вес priority importance")
UNIT = _label(r"units? uom einheit unité unidad", r"of measure(ment)?")
REQUIREMENT = _label(r"must.?haves? mandatory required deal.?breakers? threshold", r"is a")
DIRECTION = _label(
    r"better direction impacts? goal objective preference prefer richtung", r"which is"
)
TOTAL = _label(
    r"totals? sum scores? results? points summe gesamt\w* ergebnis nutzwert punkte somme "
    r"totale? totaal suma puntuación puntaje punteggio pontuação wynik итого сумма",
    r"weighted unweighted final overall grand net raw normali[sz]ed of sub gewichtete? your",
)
# Stands over all the candidates' columns, and says what their cells are.
BANNER = _label(r"scores? points punkte results?", r"raw unweighted")
RATING = _label(r"scores? ratings? points punkte bewertung")
# Beside a rating, the thing that was rated.
FACT = _label(r"values? actual data specs? measure(d|ment) performance wert", r"raw")
EVERYDAY = re.compile(r"(total|points|score|result)\Z")  # may also be a name or a measurement
# May be a total, or else what reviewers gave.
REVIEW = _label(r"scores? average avg", r"rating")
COUNT = _label(r"count number no\. \# anzahl", r"of features? ticks? yeses met")
RANK = _label(r"rank(ing)? rang place platz")
_SIGNS = r"[-+−–0s=]|plus(s?es)?|minus(s?es)?|sames?|zeroe?s|positives?|negatives?|better|worse|yes"
# Weighted scores, subtotals, and the tallies of a Pugh matrix.
WORKED = re.compile(
    r".*\b(weighted|sub.?totals?|zwischensumme|sous.total)\b"
    rf"|(sum|total|count|number|no\.|#|σ|∑) ?(of )?[\"“(]?({_SIGNS})[\"”)]?(['’]?s)?:?\Z"
    r"|(positives|negatives|pluse?s?es|minuses|sames|net)\Z"
    r"|(chance of being best|out of the running)\Z"  # as in our own results
)
CONCLUSION = _label(
    r"continue proceed decision verdict recommend(ed|ation) selected chosen keep go.no.go"
)
STATISTIC = _label(
    r"average avg mean median min(imum)? max(imum)? rank(ing)? rang place platz winner "
    r"durchschnitt mittelwert moyenne promedio diff(erence)?",
    r"weighted final overall score rating possible points",
)
WEIGHTED = any_of(r"weighted wtd total gewichtet\w* pondéré\w* ponderad\w*")
NOTE = _label(
    r"notes? comments? remarks? reasons? reasoning rationale why justification description "
    r"details explanation conclusion pros cons links? url website source "
    r"bemerkung\w* kommentar\w* begründung notiz\w* commentaires? notas?",
    r"my other general further",
)
# Found within a longer label, as in `Rent reason`.
NOTE_ON = any_of(r"notes? comments? remarks? reasons? rationale why")
OUTCOME = _label(r"outcome how.it.(turned.out|went) turned.out ausgang", r"actual final real")
# Found within the name of a sheet.
HISTORY = any_of(r"history past previous verlauf historie")
INDEX = _label(
    r"\# nr no n° num(ber)? index idx pos s\.?.?no lfd rownames? unnamed:.0", r"row item sl"
)
IDENTIFIER = re.compile(
    r"(?:.* )?(?:id|sku|ref|isbn|ean|vin|zip|zip ?code|postcode|phone|serial(?: number)?)\.?\Z"
)
LEGEND = _label(
    r"key legend legende footnotes? scale instructions", r"colou?r scoring rating score"
)
CHARACTERISTICS = _label(
    r"criteri(a|on|as|os?) characteristics? features? factors? attributes? aspects? "
    r"specs? specifications? requirements? considerations? metrics? parameters? "
    r"kriteri(um|en) merkmale? critères?",
    r"decision selection evaluation",
)
CANDIDATES = _label(
    r"names? candidates? options? alternatives? choices? ideas? concepts? designs? solutions? "
    r"products? items? models? make brand manufacturer trim variant company employer vendors? "
    r"suppliers? projects? tasks? tools? address flats? apartments? houses? unit jobs? offers? "
    r"laptops? cars? city case varianten? modell marke hersteller wohnung nom nombre",
    r"first last full",
)
# An unused slot of a template, such as `Option 4`.
PLACEHOLDER = _label(
    r"options? candidates? alternatives? criteri(on|a) concept idea other new name tbd",
    r"\d+ [a-z] \#",
)
# Words that tell a list of characteristics from a list of candidates.
QUALITY = any_of(
    r"""price costs? rent salary pay time commute distance size area quality speed performance
    battery weight ram memory storage screen location safety comfort design ease reliability
    support risk durability security noise quiet parking balcony garden bedrooms? benefits growth
    culture looks efficiency usability maintenance flexibility range rating impact effort value
    fun food weather climate schools? service taste scalability complexity feasibility
    \w*preis \w*kosten qualität größe"""
)
PRO = _label(
    r"pros? for advantages? upsides? plus(es)? benefits? vorteile dafür pour avantages ventajas",
    r"reasons? arguments?",
)
CON = _label(
    r"cons? contras? against disadvantages? downsides? drawbacks? minus(es)? nachteile dagegen "
    r"contre inconvénients desventajas",
    r"reasons? arguments?",
)
FOOTNOTE = re.compile(
    r"[*†#(\[]"
    r"|(?:note|source|key|legend|generated|exported|updated|printed|page|end of)s?\b"
    r"|.*(?::\Z|: | = )"
)


def as_label(text: str) -> str:
    """A cell's text, ready to be matched."""
    return spaced(text[:LONGEST_LABEL])


def names_an_axis(label: str) -> bool:
    """Whether it could stand in a table's corner, as Option or Criteria does."""
    return bool(CANDIDATES.match(label) or CHARACTERISTICS.match(label))


def names_a_side(label: str) -> bool:
    return bool(PRO.match(label) or CON.match(label))


def names_a_summary(label: str) -> bool:
    return any(pattern.match(label) for pattern in (TOTAL, STATISTIC, WORKED, CONCLUSION))
