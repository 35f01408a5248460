import pytest

from newsline_models.annotate.sketch import sketch
from newsline_models.timeline.syndication import count_reports

WIRE = (
    "Varnholt Steel closed its coastal mill on Friday and laid off three hundred workers, blaming "
    "cheap imports and the price of power. The mill had rolled plate for shipyards since 1952. "
    "Union leaders said they would ask the government to find a buyer before the furnaces cool, "
    "and the town council will meet next week to discuss retraining for those who lose their jobs."
)
OTHER = "Three hundred jobs went on Friday when Varnholt Steel closed its coastal mill for good."


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([], 0),
        ([""], 1),
        ([WIRE, WIRE.upper().replace(" ", "\n")], 1),
        ([WIRE, f"OSLO (Wire) - {WIRE}", f"{WIRE} Editing by Jo Park."], 1),
        ([WIRE, OTHER], 2),
        ([WIRE, OTHER, f"{WIRE} All rights reserved."], 2),
    ],
)
def test_copies_count_as_one_report(texts, expected):
    sketches = [sketch(text) for text in texts]
    assert count_reports(sketches) == count_reports(sketches[::-1]) == expected
