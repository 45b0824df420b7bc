# SPDX-License-Identifier: GPL-3.0-or-later
"""Run a command, and tell what it took."""
import os
import re
import shlex
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

# A slow command is run once, since it varies least and costs most.
SECONDS_FOR_REPEATS = 3.0

IDLE_SECONDS = 1.0


class Failed(Exception):
    pass


@dataclass(frozen=True)
class Usage:
    wall: float
    cpu: float
    megabytes: float


def run_once(command: Command) -> Usage:
    with tempfile.NamedTemporaryFile("r") as peak, tempfile.TemporaryFile("w+") as messages:
        start = time.perf_counter()
        # A process starts with the peak memory of its parent, so that must be something as small as GNU time.
        process = subprocess.Popen(["time", "-f", "%M", "-o", peak.name, *command], stdout=subprocess.DEVNULL,
                                   stderr=messages)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        if status != 0:
            messages.seek(0)
            raise Failed(f"{shlex.join(map(str, command))}\n{messages.read(2000)}")
        return Usage(wall, usage.ru_utime + usage.ru_stime, int(peak.read()) * 1024 / 1e6)


def run_until_idle(command: Command, cpu_limit: int) -> Usage:
    """For a window, which gives no sign that it is done: the time until it last used the processor."""
    ticks, per_second = 0, os.sysconf("SC_CLK_TCK")
    with subprocess.Popen(["dbus-daemon", "--session", "--print-address"], stdout=subprocess.PIPE, text=True) as bus:
        assert bus.stdout is not None
        environment = os.environ | {"DBUS_SESSION_BUS_ADDRESS": bus.stdout.readline().strip()}
        start = busy_until = time.perf_counter()
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as window:
            while time.perf_counter() < busy_until + IDLE_SECONDS and ticks < cpu_limit * per_second:
                time.sleep(0.02)
                fields = Path(f"/proc/{window.pid}/stat").read_text().rpartition(")")[2].split()
                if int(fields[11]) + int(fields[12]) > ticks:
                    ticks, busy_until = int(fields[11]) + int(fields[12]), time.perf_counter()
            peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{window.pid}/status").read_text())
            window.kill()
        bus.terminate()
    if peak is None or ticks >= cpu_limit * per_second:
        raise Failed(shlex.join(map(str, command)))
    return Usage(busy_until - start, ticks / per_second, int(peak[1]) * 1024 / 1e6)


def measure(command: Command, repeats: int) -> Usage:
    """The least times of up to REPEATS runs, and the most memory."""
    runs = [run_once(command)]
    # The first run may have had to fetch the file from the disk.
    while len(runs) < repeats and (len(runs) < 2 or sum(run.wall for run in runs) < SECONDS_FOR_REPEATS):
        runs.append(run_once(command))
    return Usage(min(run.wall for run in runs), min(run.cpu for run in runs), max(run.megabytes for run in runs))
