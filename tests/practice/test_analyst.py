import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import psutil
import pytest

from birdcall.errors import BirdcallError
from birdcall.practice.analyst import Analyst


def test_the_analyst_is_another_process_which_reports_errors_and_survives_its_own_death():
    analyst = Analyst()
    analyst.warm(os.getpid)
    first = analyst.ask(os.getpid).result()
    assert analyst.ready
    assert first != os.getpid()
    with pytest.raises(ValueError, match="bird"):
        analyst.ask(partial(int, "bird")).result()
    with pytest.raises(BirdcallError, match="Try again"):
        analyst.ask(partial(os._exit, 1)).result()
    assert not analyst.ready
    assert analyst.ask(os.getpid).result() != first
    analyst.rest()


def test_a_first_lesson_loads_no_librosa_and_quitting_does_not_wait_for_the_analyst():
    script = """
import os, sys, time
from functools import partial
from birdcall.practice.aids import Aids
from birdcall.screen.practice import home, sounds
print(home.ANALYST.ask(os.getpid).result())
home.ANALYST.warm(partial(time.sleep, 600))
from birdcall.practice.songs import songs_of
Aids(True, 1).applied_to(sounds.sound_of(songs_of("rooster")[0]).clip)
assert "numba" not in sys.modules
"""
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=True)
    assert not psutil.pid_exists(int(done.stdout))


def test_quitting_while_the_analyst_warms_up_reports_no_fault():
    script = """
import atexit, functools, time
atexit.register(time.sleep, 0.3)  # after the analyst is stopped, for the loss to be noticed
from birdcall.practice.analyst import ANALYST
ANALYST.ask(int).result()
ANALYST.warm(functools.partial(time.sleep, 600))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert done.stderr == b""
