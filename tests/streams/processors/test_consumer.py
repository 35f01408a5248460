"""The parts of the workers' consumer that need no broker."""

import random

import pytest

from newsline.cli.output import QUIET_LIBRARIES
from newsline.processors import consumer


@pytest.mark.parametrize("service", [consumer.Consumer, consumer._Thread])
def test_fausts_own_messages_stay_out_of_a_workers_log(service):
    assert service.logger.name.partition(".")[0] in QUIET_LIBRARIES


@pytest.mark.parametrize("seed", range(20))
def test_progress_passes_gaps_but_never_a_record_that_is_not_acknowledged(seed):
    chance, progress = random.Random(seed), consumer.Progress()
    waiting = sorted(chance.sample(range(30), 12))
    for gap in consumer.gaps(0, waiting, 30):
        progress.add(gap)
    chance.shuffle(waiting)
    while waiting:
        assert progress.done == min(waiting)
        offset = waiting.pop()
        progress.add((offset, offset + 1))
    assert progress.done == 30
