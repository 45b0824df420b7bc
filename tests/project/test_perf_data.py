# SPDX-License-Identifier: GPL-3.0-or-later
"""Recordings made up record by record, and named by the real perf."""
import json
import os
import random
import shutil
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

PERF = shutil.which("perf")
IP, TID, TIME, CALLCHAIN, ID, PERIOD, WEIGHT = 1, 2, 4, 32, 64, 256, 1 << 14
USER_MARK = 2**64 - 512
FIXED_PERIOD = 7


def padded(text):
    return text.encode().ljust(len(text) // 8 * 8 + 8, b"\0")


class Recording:
    """Two events. A library at address N * 0x1000 has no symbols, so a frame is known by its module."""

    def __init__(self, fields=IP | TID | TIME | CALLCHAIN | ID | PERIOD):
        self.fields, self.records = fields, []

    def add(self, kind, body):
        self.records.append(struct.pack("IHH", kind, 2, 8 + len(body)) + body)

    def add_timed(self, kind, body, process, time):
        self.add(kind, body + struct.pack("IIQQ", process, process, time * 1000, 1))

    def name(self, time, process, thread, name):
        self.add_timed(3, struct.pack("II", process, thread) + padded(name), process, time)

    def map(self, time, process, place, library):
        self.add_timed(1, struct.pack("IIQQQ", process, process, place << 12, 1 << 12, 0) + padded("/none/" + library),
                       process, time)

    def fork(self, time, process, parent):
        self.add_timed(7, struct.pack("IIIIQ", process, parent, process, parent, time * 1000), process, time)

    def sample(self, time, process, places, period=10, thread=None, event=1, end=()):
        chain = [USER_MARK, *(place << 12 for place in places), *end]
        body = struct.pack("QIIQQ", chain[1], process, thread or process, time * 1000, event)
        body += struct.pack("Q", period) if self.fields & PERIOD else b""
        body += struct.pack(f"{len(chain) + 1}Q", len(chain), *chain) if self.fields & CALLCHAIN else b""
        self.add(9, body + (bytes(8) if self.fields & WEIGHT else b""))

    def attributes(self, config):
        """As large as those of perf 6.1, which takes the size for granted in a pipe."""
        return struct.pack("IIQQQQQ80x", 1, 128, config, FIXED_PERIOD, self.fields, 0, 1 << 18)

    def as_file(self):
        events = b"".join(self.attributes(config) + struct.pack("QQ", 104 + 8 * index, 8)
                          for index, config in enumerate([0, 2]))
        records, start = b"".join(self.records), 120 + len(events)
        cpu = struct.pack("I", 64) + b"Abacus".ljust(64, b"\0")
        header = struct.pack("8s6Q16xQ24x", b"PERFILE2", 104, 144, 120, len(events), start, len(records), 1 << 8)
        features = struct.pack("QQ", start + len(records) + 16, len(cpu)) + cpu
        return header + struct.pack("QQ", 1, 2) + events + records + features

    def as_pipe(self):
        events = b"".join(struct.pack("IHH", 64, 0, 144) + self.attributes(config) + struct.pack("Q", 1 + index)
                          for index, config in enumerate([0, 2]))
        return b"PERFILE2" + struct.pack("Q", 16) + events + b"".join(self.records)


def random_recording(fields):
    """Processes that fork, map libraries over others and rename threads, with the records out of order."""
    rng, recording, processes = random.Random(fields), Recording(fields), [100]
    recording.name(1, 100, 100, "mill")
    for time in range(2, 1500):
        process, choice = rng.choice(processes), rng.random()
        if choice < 0.005:
            processes.append(processes[-1] + 10)
            recording.fork(time, processes[-1], process)
        elif choice < 0.02:
            recording.name(time, process, process + rng.randrange(3), f"worker {time}")
        elif choice < 0.05:
            recording.map(time, process, rng.randrange(1, 5), f"lib{rng.randrange(9)}.so")
        else:
            recording.sample(time, process, rng.choices(range(1, 5), k=rng.randrange(1, 9)), rng.randrange(1, 99),
                             process + rng.randrange(3), rng.choice([1, 1, 2]))
    rng.shuffle(recording.records)
    return recording


@unittest.skipUnless(PERF, "perf is not installed")
class PerfData(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.data, self.log = self.folder / "perf.data", self.folder / "printed"
        (self.folder / "perf").write_text(f'#!/bin/bash\nset -o pipefail\n"{PERF}" "$@" | tee -a "{self.log}"\n')
        (self.folder / "perf").chmod(0o700)

    def run_cli(self, *arguments):
        self.log.write_text("")
        return subprocess.run([os.environ["SUNSPOT_CLI"], *arguments], capture_output=True, text=True, timeout=60,
                              env=os.environ | {"PATH": f"{self.folder}:{os.environ['PATH']}"})

    def dump(self, contents):
        self.data.write_bytes(contents)
        done = self.run_cli("dump", self.data)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def samples_printed(self):
        return self.log.read_text().count(" cpu-clock")

    def assert_same_as_script(self, contents):
        ours = self.dump(contents)
        printed = self.samples_printed()
        script = subprocess.check_output([PERF, "script", "--header", "-i", self.data])
        self.assertEqual(ours | {"format": "perf-script"}, self.dump(script))
        return printed

    @staticmethod
    def selves(profile):
        return {function["module"]: function["self"]["cpu-clock"] for function in profile["functions"]}

    def test_a_file_gives_what_its_script_does(self):
        for fields in [CALLCHAIN | PERIOD, CALLCHAIN, PERIOD]:
            recording = random_recording(IP | TID | TIME | ID | fields)
            for contents in [recording.as_file(), recording.as_pipe()]:
                with self.subTest(fields=fields, piped=contents[8] == 16):
                    self.assertLess(self.assert_same_as_script(contents), 500)

    def test_unusual_samples_are_left_to_perf(self):
        recording = random_recording(IP | TID | TIME | ID | CALLCHAIN | PERIOD | WEIGHT)
        self.assertGreater(self.assert_same_as_script(recording.as_file()), 900)

    def test_an_address_is_named_once_for_each_meaning(self):
        recording = Recording()
        recording.map(1, 100, 1, "old.so")
        recording.map(1, 200, 1, "other.so")
        for time in range(2, 1000):
            recording.sample(time, 100, [1], period=1)
        recording.sample(1000, 200, [1], period=5)
        recording.map(900, 100, 1, "new.so")
        self.assertEqual(self.selves(self.dump(recording.as_file())), {"old.so": 898, "new.so": 100, "other.so": 5})
        self.assertLess(self.samples_printed(), 10)

    def test_the_copy_keeps_the_facts(self):
        self.data.write_bytes(random_recording(IP | TID | TIME | ID).as_file())
        os.utime(self.data, (10**9, 10**9))
        self.assertRegex(self.run_cli("info", self.data).stdout, r"(?s)Recorded .* 2001\n.*Abacus")

    def test_a_broken_chain_still_counts_where_it_was_sampled(self):
        recording = Recording()
        recording.map(1, 100, 1, "leaf.so")
        recording.sample(2, 100, [1, 2], end=[2**64 - 1])
        self.assertEqual(self.selves(self.dump(recording.as_file())), {"leaf.so": 10})

    def test_lost_samples_are_told_once(self):
        recording = Recording()
        recording.sample(2, 100, [1])
        recording.add_timed(2, struct.pack("QQ", 1, 30), 100, 3)
        recording.add_timed(13, struct.pack("Q", 30), 100, 4)
        self.assertEqual(self.dump(recording.as_file())["warnings"],
                         ["perf lost 30 samples while it recorded, and kept 1."])

    def test_damage_is_no_crash(self):
        recording, rng = random_recording(IP | TID | TIME | ID | CALLCHAIN | PERIOD), random.Random(1)
        del recording.records[8:]
        (self.folder / "perf").write_text("#!/bin/sh\necho damaged >&2\nexit 1\n")
        for trial in range(120):
            contents = bytearray(recording.as_file() if trial % 2 else recording.as_pipe())
            for _ in range(3):
                contents[rng.randrange(8, len(contents))] = rng.choice([0, 1, 8, 255])
            self.data.write_bytes(contents[:rng.choice([len(contents), rng.randrange(8, len(contents))])])
            done = self.run_cli("dump", self.data)
            self.assertEqual((done.returncode, done.stderr.count("\n")), (2, 1), done.stderr)


if __name__ == "__main__":
    unittest.main()
