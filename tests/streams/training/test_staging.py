from newsline.training.plan import Model, in_order
from newsline.training.staging import staged
from newsline_models.models import SHIPPED


def test_a_run_keeps_what_an_earlier_one_trained(tmp_path):
    (tmp_path / "topics.npz").write_bytes(b"earlier")
    with staged(tmp_path) as stage:
        (stage / "triggers.npz").write_bytes(b"later")
        assert not (tmp_path / "triggers.npz").exists()
    assert (tmp_path / "topics.npz").read_bytes() == b"earlier"
    assert (tmp_path / "triggers.npz").read_bytes() == b"later"
    assert {path.name for path in tmp_path.iterdir()} == {path.name for path in SHIPPED.iterdir()}


def test_models_are_trained_once_each_after_those_they_use():
    chosen = [Model.COREFERENCE, Model.LEXICON, Model.COREFERENCE]
    assert in_order(chosen) == [Model.LEXICON, Model.COREFERENCE]
