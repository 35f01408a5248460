import re

import pytest

from newsline_models.lexicon.legal_forms import LEGAL_TAIL


@pytest.mark.parametrize(
    "form",
    [
        "Inc.", "Co., Ltd.", "GmbH & Co. KG", "AG & Co. KGaA", "Pte. Ltd.", "Sdn. Bhd.", "A/S",
        "Sp. z o.o.", "(UK) Ltd", "(Pty) Ltd", "S.p.A.", "SAB de CV", "S. de R.L. de C.V.", "PJSC",
        "Private Limited", "S.à r.l.", "AB (publ)", "K.K.",
    ],
)  # fmt: skip
def test_a_legal_form_is_matched_whole(form):
    assert re.findall(LEGAL_TAIL, f"Oskavar {form} said so") == [form]


def test_ordinary_words_are_no_legal_forms():
    assert re.findall(LEGAL_TAIL, "As a limited Co-op, the Spa company SAID so") == []
