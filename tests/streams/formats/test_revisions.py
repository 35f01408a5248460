from newsline.formats.revisions import Registers, retraction_at, revision_of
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
