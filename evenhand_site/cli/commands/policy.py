"""Print a policy of guardrails to start from, as YAML."""

import argparse
import sys

EXAMPLE = "evenhand policy hiring > policy.yaml"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("template", choices=("hiring", "lending", "risk_scoring"))


def run(arguments: argparse.Namespace) -> int:
    from evenhand.guardrails.policy_file import policy_yaml, template

    sys.stdout.buffer.write(policy_yaml(template(arguments.template)).encode())
    return 0
