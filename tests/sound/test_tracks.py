import numpy as np
import pytest

from birdcall.errors import BirdcallError
from birdcall.sound.seat_microphones import MOST_SAMPLES, SeatMicrophones
from birdcall.sound.timeline import ticks
from birdcall.sound.tracks import Tracks

PIECE, NOW = 640, ticks(1000)


def piece(number):
    return np.full(PIECE, number + 1, np.float32)


def taken_as_they_arrive(arrivals):
    """Channel 0 is punctual. Each arrival is when one piece of channel 1 comes, or None."""
    tracks, blocks = Tracks(2), []
    for number in range(len(arrivals)):
        now = NOW + (number + 1) * PIECE
        tracks.arrive(0, piece(number), number * PIECE, now)
        for late in (late for late, at in enumerate(arrivals) if at == number):
            tracks.arrive(1, piece(late), 77_777 + late * PIECE, now)
        blocks += [taken[1]] if (taken := tracks.take(now)) else []
    return np.concatenate(blocks)


def test_a_burst_loses_nothing_and_stays_in_step():
    block = taken_as_they_arrive([0, 1, *[10] * 9, 11, 12])
    assert (block[:, 0] == block[:, 1]).all()
    assert set(block[:, 1]) >= set(range(1, 14))


def test_seconds_of_a_slow_network_leave_a_microphone_in_step():
    block = taken_as_they_arrive([0, 1, *range(10, 210), *[None] * 8])
    assert (block[:, 0] == block[:, 1])[: 200 * PIECE].all()


def test_a_lost_piece_leaves_a_gap_of_its_own_length():
    block = taken_as_they_arrive([0, 1, None, 3, 4])
    assert (block[:, 1] == np.where(block[:, 0] == 3, 0, block[:, 0])).all()


def test_the_others_go_on_without_a_microphone_that_has_stopped():
    assert taken_as_they_arrive([0, *[None] * 29])[-1].tolist() == [30, 0]


def test_a_seat_listens_while_its_sound_arrives_and_is_not_muted():
    now_s = 100.0
    seats = SeatMicrophones(3, lambda: now_s)
    for second in range(4):
        now_s += 1
        seats.feed(0, piece(0), ticks(second))
        seats.feed(1, piece(0) * (second == 0), ticks(second))
        assert seats.listening == ({0, 1} if second < 3 else {0})
    now_s += 3
    assert not seats.listening
    seats.feed(0, piece(0), 0)  # its clock began again
    assert seats.listening == {0}
    seats.drop(0)
    assert not seats.listening


@pytest.mark.parametrize(
    "arguments",
    [
        (3, piece(0), 0),
        (0, np.zeros(MOST_SAMPLES + 1, np.float32), 0),
        (0, piece(np.nan), 0),
        (0, np.zeros((2, 2), np.float32), 0),
        (0, piece(0), 2**70),
    ],
)
def test_sound_that_cannot_be_placed_is_refused(arguments):
    with pytest.raises(BirdcallError):
        SeatMicrophones(3).feed(*arguments)
