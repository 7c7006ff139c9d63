"""Time whole processes, Evenhand's and its peers', and print a Markdown table.

Run it with the Python that has Evenhand installed, on Linux or macOS. Data files and each peer's
virtual environment are made once, in the work folder.
"""

import argparse
import json
import math
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
SIZES = {"10k": 10**4, "1M": 10**6, "10M": 10**7, "100M": 10**8}
# Past these sizes a run needs many minutes, or more memory than a laptop has.
MOST_ROWS = {"pandas": 10**7, "aequitas": 10**6, "fairlearn": 10**4}
MOST_ROWS_IN_FULL = 10**7

SELECTION = [
    "--sex",
    "sex",
    "--race",
    "race_ethnicity",
    "--outcome",
    "selected",
    "--favorable",
    "1",
]
IN_FULL = ["--score", "score", "--by", "job", "--id", "applicant_id"]
OURS, OURS_IN_FULL = "Evenhand", "Evenhand with `--score --by --id`"


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: float
    lowest_ratio: float


def measure(command: list[str]) -> Run:
    # An installed program has its bytecode compiled already.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile("w+") as messages:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=out, stderr=messages, env=environment)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            messages.seek(0)
            sys.exit(f"Failed: {' '.join(command)}\n{messages.read()}")
        out.seek(0)
        # Parsing a large result here would count toward the next child's peak memory.
        answer = subprocess.check_output([sys.executable, HERE / "lowest_ratio.py"], stdin=out)
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Run(seconds, usage.ru_utime + usage.ru_stime, megabytes, json.loads(answer))


def data_file(work: Path, size: str) -> Path:
    path = work / f"applicants-{size}.csv"
    if not path.exists():
        subprocess.run([sys.executable, HERE / "applicants.py", str(SIZES[size]), path], check=True)
    return path


def peer_python(work: Path, peer: str) -> Path:
    home = work / f"venv-{peer}"
    python, ready = home / "bin" / "python", home / "ready"
    if not ready.exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", home], check=True)
        # pandas reads text columns faster when it has PyArrow.
        packages = [peer, "pyarrow"] if peer == "pandas" else [peer]
        subprocess.run([python, "-m", "pip", "install", "-q", *packages], check=True)
        ready.touch()
    return python


def peer_label(python: Path, peer: str) -> str:
    ask = f"from importlib.metadata import version; print(version({peer!r}))"
    version = subprocess.check_output([python, "-c", ask], text=True).strip()
    return f"{peer if peer == 'pandas' else peer.title()} {version}"


def commands(work: Path, size: str, path: Path, peers: list[str]) -> dict[str, list[str]]:
    audit = [sys.executable, "-m", "evenhand_site", "audit", str(path), "--format", "json"]
    found = {OURS: audit + SELECTION}
    if SIZES[size] <= MOST_ROWS_IN_FULL:
        found[OURS_IN_FULL] = audit + SELECTION + IN_FULL
    for peer in peers:
        if SIZES[size] <= MOST_ROWS[peer]:
            python = peer_python(work, peer)
            found[peer_label(python, peer)] = [str(python), str(HERE / "peers.py"), peer, str(path)]
    return found


def compare(programs: dict[str, list[str]], repeats: int) -> dict[str, list[Run]]:
    """Programs take turns, so that a busy spell slows all alike. The first round is a warm-up."""
    rounds = [
        {name: measure(command) for name, command in programs.items()} for _ in range(repeats + 1)
    ]
    expected = rounds[0][OURS].lowest_ratio
    for name, run in rounds[0].items():
        if not math.isclose(run.lowest_ratio, expected, rel_tol=1e-9):
            sys.exit(f"{name} gives a lowest ratio of {run.lowest_ratio}, not {expected}.")
    return {name: [each[name] for each in rounds[1:]] for name in programs}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=["10k", "1M", "10M"])
    parser.add_argument("--peers", nargs="*", choices=MOST_ROWS, default=list(MOST_ROWS))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--work", type=Path, default=Path.home() / ".cache" / "evenhand-bench")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)

    print(
        f"{platform.system()}, {os.cpu_count()} cores, Python {platform.python_version()}; "
        f"median of {arguments.repeats}.\n\n"
        "| Rows | Program | Seconds | CPU seconds | Peak MB | Time against Evenhand |\n"
        "|---|---|--:|--:|--:|--:|"
    )
    for size in arguments.sizes:
        path = data_file(arguments.work, size)
        results = compare(commands(arguments.work, size, path, arguments.peers), arguments.repeats)
        ours = statistics.median(run.seconds for run in results[OURS])
        for name, runs in results.items():
            seconds = statistics.median(run.seconds for run in runs)
            print(
                f"| {size} ({path.stat().st_size / 1e6:,.0f} MB) | {name} | {seconds:.2f} "
                f"| {statistics.median(run.cpu_seconds for run in runs):.2f} "
                f"| {max(run.megabytes for run in runs):,.0f} | {seconds / ours:.2f}× |",
                flush=True,
            )


if __name__ == "__main__":
    main()
