from newsline.formats.revisions import Registers, is_revision_of, retraction_at, revision_of
from newsline.formats.versions import NO_RANK, list_version, registers_of
from streams.stories import closure


def test_versions_rise_with_the_registers_in_every_storage_format():
    revision, earlier_format = revision_of(closure(), 1000, 5), (1000).to_bytes(8)
    retractions = [bytes(8), earlier_format, retraction_at(1000, 4), retraction_at(1000, 6)]
    states = [Registers(revision, retraction) for retraction in retractions]
    versions = [list_version(7, registers, 3, NO_RANK) for registers in states]
    assert versions == sorted(set(versions))
    assert list(map(registers_of, versions)) == states
    assert [registers.visible for registers in states] == [True, False, True, False]
    assert {registers.entered_at for registers in states} == {1000}


def test_a_record_is_found_by_its_revision_even_if_it_is_now_read_differently():
    revision, now = (
        revision_of(closure(title="Mill shut - Wire"), 1000, 5),
        closure(title="Mill shut"),
    )
    earlier_format = revision[:16] + b"12345678"
    entries = [(1000, 5), (1000, 6), (1001, 5)]
    assert [is_revision_of(revision, now, *entry) for entry in entries] == [True, False, False]
    assert [is_revision_of(earlier_format, now, *entry) for entry in entries] == [True, True, False]
