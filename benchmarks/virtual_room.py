"""A private PulseAudio server, so that PortAudio and SDL open real devices with no hardware."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from birdcall.hearing import RATE_HZ, Samples

NEEDS = "PulseAudio (pulseaudio, pulseaudio-utils, libasound2-plugins and libportaudio2)"


def can_run() -> bool:
    return all(map(shutil.which, ("pulseaudio", "pactl", "pacat")))


class VirtualRoom:
    """People speak into the sink `air`, which is what the microphone hears."""

    def __init__(self, *, echo: bool) -> None:
        self._echo = echo
        self._modules: dict[str, str] = {}
        self._talkers: list[subprocess.Popen[bytes]] = []

    def plug_in_everything(self) -> None:
        for sink in ("air", "headphones"):
            self._load(sink, "module-null-sink", f"sink_name={sink}", "rate=48000", "norewinds=1")
        _pactl("set-default-sink", "air" if self._echo else "headphones")
        self.plug_in()

    def unplug_everything(self) -> None:
        for name in reversed(list(self._modules)):
            self.unplug(name)

    def plug_in(
        self, name: str = "mic", *settings: str, hears: str = "air", default: bool = True
    ) -> None:
        """`settings` are those of module-remap-source, such as its channels."""
        naming = (f"source_name={name}", f"source_properties=device.description={name}")
        self._load(name, "module-remap-source", f"master={hears}.monitor", *naming, *settings)
        if default:
            _pactl("set-default-source", name)

    def add_television(self, delay_s: float) -> None:
        """Relays the speakers to the room late, at a rate that wanders as a crystal's does."""
        route = ("source=headphones.monitor", "sink=air", f"latency_msec={round(1000 * delay_s)}")
        self._load("television", "module-loopback", *route)

    def unplug(self, name: str = "mic") -> None:
        _pactl("unload-module", self._modules.pop(name))

    def say(self, samples: Samples, rate_hz: int = RATE_HZ) -> subprocess.Popen[bytes]:
        """Returns at once. Samples shaped (frames, 2) are stereo."""
        form = ("--format=float32le", f"--rate={rate_hz}", f"--channels={samples[0].size}")
        with tempfile.TemporaryFile() as sound:
            sound.write(samples.astype("<f4").tobytes())
            sound.seek(0)
            talker = subprocess.Popen(["pacat", "--device=air", "--raw", *form], stdin=sound)
        self._talkers = [*(old for old in self._talkers if old.poll() is None), talker]
        return talker

    def recorders(self) -> int:
        """How many programs have a microphone open."""
        return _pactl("list", "short", "source-outputs").count("protocol-native")

    def hush(self) -> None:
        for talker in self._talkers:
            talker.kill()
            talker.wait()

    def _load(self, name: str, *module: str) -> None:
        self._modules[name] = _pactl("load-module", *module).strip()


@contextmanager
def virtual_room(*, echo: bool = False) -> Iterator[VirtualRoom]:
    """Points this process and its children at the room. With `echo` the speakers are in it."""
    before = dict(os.environ)
    with tempfile.TemporaryDirectory() as folder:
        socket = Path(folder, "socket")
        protocol = f"module-native-protocol-unix socket={socket} auth-anonymous=1"
        server = subprocess.Popen(
            ["pulseaudio", "-n", "--exit-idle-time=-1", "--disable-shm", f"--load={protocol}"],
            env={**before, "HOME": folder, "XDG_RUNTIME_DIR": folder, "XDG_CONFIG_HOME": folder},
            stderr=subprocess.DEVNULL,
        )
        os.environ.update(PULSE_SERVER=f"unix:{socket}", SDL_AUDIODRIVER="pulseaudio")
        room = VirtualRoom(echo=echo)
        try:
            while server.poll() is None and not socket.exists():
                time.sleep(0.02)
            room.plug_in_everything()
            yield room
        finally:
            room.hush()
            server.terminate()
            server.wait()
            os.environ.clear()
            os.environ.update(before)


def _pactl(*arguments: str) -> str:
    return subprocess.check_output(["pactl", *arguments], text=True, timeout=20)
