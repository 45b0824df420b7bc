# SPDX-License-Identifier: GPL-3.0-or-later
"""The files that the benchmark reads, and the peers. Each is made or installed once, and kept."""
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from measure import Command

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "sunspot-bench")
GENERATOR = HERE / "generate.py"
SPEEDSCOPE = "speedscope@1.25.0"


def output_of(command: Command, name: str) -> Path:
    path = CACHE / hashlib.sha256(GENERATOR.read_bytes()).hexdigest()[:8] / name
    if not path.exists():
        print(f"Making {path}", file=sys.stderr)
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path.with_name("partial"), "wb") as partial:
            subprocess.run(command, stdout=partial, check=True)
        path.with_name("partial").rename(path)
    return path


def generated(kind: str, nodes: int, *options: str) -> Path:
    return output_of([sys.executable, GENERATOR, kind, str(nodes), *options], f"{kind}-{nodes}{''.join(options)}")


def speedscope_importer() -> Command:
    release = CACHE / SPEEDSCOPE / "node_modules/speedscope/dist/release"
    if not release.exists():
        subprocess.run(["npm", "install", "--prefix", CACHE / SPEEDSCOPE, SPEEDSCOPE], stdout=sys.stderr, check=True)
    return ["node", HERE / "speedscope.js", release]


def recording(workload: Path) -> Path:
    """A perf.data of Node reading WORKLOAD. Node keeps frame pointers, so its stacks are whole."""
    return output_of(["perf", "record", "-q", "-N", "-e", "cpu-clock", "-F", "20000", "-g", "-o", "-", "--",
                      *speedscope_importer(), workload], f"{workload.name}.perf.data")


def script_of(data: Path) -> Path:
    return output_of(["perf", "script", "-i", data], data.name.replace(".perf.data", ".perf-script"))


@dataclass(frozen=True)
class Peer:
    name: str
    command: Command
    is_window: bool = False


def piped(first: Command, second: Command) -> Command:
    return ["bash", "-o", "pipefail", "-c", " | ".join(shlex.join(map(str, part)) for part in [first, second])]


def is_installed(program: str) -> bool:
    if not shutil.which(program):
        print(f"{program} is not installed, and is left out.", file=sys.stderr)
    return shutil.which(program) is not None


def peers(kind: str, file: Path) -> Iterator[Peer]:
    """The installed programs that read FILE, with what each makes of it."""
    flamegraph = shutil.which("flamegraph.pl") or "/usr/share/perl5/Devel/NYTProf/flamegraph.pl"
    perfparser = str(next(Path("/usr").glob("lib*/*/libexec/hotspot-perfparser"), "hotspot-perfparser"))
    gprof2dot_formats = {"folded": "collapse", "perf-script": "perf", "callgrind": "callgrind"}
    collapsers = {"perf-script": "inferno-collapse-perf", "ghc": "inferno-collapse-ghcprof"}

    if kind in collapsers and is_installed(collapsers[kind]):
        yield Peer("inferno, to SVG", piped([collapsers[kind], file], ["inferno-flamegraph"]))
    if kind == "folded" and is_installed("inferno-flamegraph"):
        yield Peer("inferno, to SVG", ["inferno-flamegraph", file])
    if kind == "folded" and is_installed(flamegraph):
        yield Peer("FlameGraph, to SVG", [flamegraph, file])
    if kind == "callgrind" and is_installed("kcachegrind"):
        yield Peer("KCachegrind, to a window", ["kcachegrind", "-platform", "offscreen", file], is_window=True)
    if kind == "callgrind" and is_installed("callgrind_annotate"):
        yield Peer("callgrind_annotate, to text", ["callgrind_annotate", "--auto=no", file])
    if kind == "perf-data":
        yield Peer("perf report, to text", ["perf", "report", "--stdio", "--no-inline", "-i", file])
    if kind == "perf-data" and is_installed(perfparser):
        yield Peer("hotspot, its parser only", [perfparser, "--input", file])
    if kind == "pprof" and is_installed("go"):
        yield Peer("pprof, to text", ["go", "tool", "pprof", "-top", file])
    if kind not in ["ghc", "perf-data"]:
        yield Peer("speedscope, import only", [*speedscope_importer(), file])
    if kind in gprof2dot_formats and is_installed("gprof2dot"):
        yield Peer("gprof2dot, to dot", ["gprof2dot", "-f", gprof2dot_formats[kind], file])
