"""The flags that name a model's inputs, shared by `proxies` and `mitigate`."""

import argparse


def add_feature_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the model's inputs").add_argument
    add(
        "--feature",
        metavar="COL",
        action="append",
        default=[],
        help="an input column (repeatable; default: every column that no other flag names)",
    )
    add(
        "--categorical",
        metavar="COL",
        action="append",
        default=[],
        help="a feature whose digits are codes, not amounts (repeatable)",
    )
    add("--seed", metavar="N", type=int, default=0, help="decides every random draw (default: 0)")
