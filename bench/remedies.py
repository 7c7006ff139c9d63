"""Times `evenhand proxies` and `evenhand mitigate`, as whole commands, on generated CSV files.

python -m bench.remedies
"""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
import polars as pl

from evenhand.remedies.settings import DEFAULT_METHODS

FLAGS = ["--sex", "sex", "--race", "race", "--outcome", "hired", "--favorable", "yes"]
METHODS = [f"--method={method}" for method in DEFAULT_METHODS if method != "adversarial"]
RACES = {"White": 0.55, "Hispanic or Latino": 0.2, "Black": 0.15, "Asian": 0.1}


def applicants(size):
    """14 numeric and 6 categorical features, of which a few go with sex or race."""
    rng = np.random.default_rng(0)
    male = rng.random(size) < 0.5
    race = rng.choice(len(RACES), size, p=list(RACES.values()))
    numbers = rng.normal(size=(14, size))
    numbers[0] += male
    numbers[1] -= 0.3 * race
    hired = numbers[:4].sum(axis=0) + rng.normal(size=size) > 1
    kinds = {
        f"kind{levels}": "k" + pl.Series(rng.integers(0, levels, size) + race).cast(pl.String)
        for levels in (2, 4, 8, 12, 20, 50)
    }
    return pl.DataFrame({
        "sex": np.where(male, "Male", "Female"),
        "race": pl.Series(list(RACES)).gather(race),
        "hired": np.where(hired, "yes", "no"),
        **{f"number{at}": column.round(3) for at, column in enumerate(numbers)},
        **kinds,
    })  # fmt: skip


def measure(command, size, flags):
    with TemporaryDirectory() as folder:
        path = Path(folder, "applicants.csv")
        applicants(size).write_csv(path)
        program = Path(sys.executable).with_name("evenhand")
        start = perf_counter()
        subprocess.run([program, command, path, *flags], check=True, stdout=subprocess.DEVNULL)
        print(f"| {command} | {size:,} | {perf_counter() - start:.1f} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="a part of the usual rows")
    scale = parser.parse_args().scale
    print("| Command | Rows | Seconds |\n|---|--:|--:|")
    measure("proxies", round(1_000_000 * scale), FLAGS)
    measure("mitigate", round(50_000 * scale), [*FLAGS, *METHODS])
