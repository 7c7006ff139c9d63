"""Find a system's tier and duties under the EU AI Act, from a file of answers.

ANSWERS is YAML or JSON. List the questions and their ids with --questions.

  roles: [deployer]
  true_of_system: [ai_system, eu_scope, III.4.a, profiling]
  false_of_system: [public_body]
  otherwise: no

Without `otherwise: no`, an open question that could change the result makes the tier
`incomplete`, and the next questions are shown. Exits 0 whatever the tier.
"""

import argparse
from datetime import date, datetime
from pathlib import Path

from evenhand_site.cli.output import add_format, print_json

EXAMPLE = "evenhand classify answers.yaml --on 2027-12-02"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("answers", nargs="?", type=Path, metavar="ANSWERS", help="the answers")
    subject.add_argument("--questions", action="store_true", help="list every question instead")
    parser.add_argument(
        "--on", type=_day, metavar="YYYY-MM-DD", help="the day to classify for (default: today)"
    )
    parser.add_argument("--detail", action="store_true", help="say what each duty asks of you")
    add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    from evenhand.law.ai_act.answers_file import read_answers
    from evenhand.law.ai_act.classify import classify
    from evenhand.law.ai_act.questions import questionnaire

    on = arguments.on or datetime.now().astimezone().date()
    result = None if arguments.questions else classify(read_answers(arguments.answers), on=on)
    if arguments.format == "json":
        print_json(result or questionnaire())
        return 0

    from evenhand.presentation.classification import classification_blocks, questionnaire_blocks
    from evenhand.presentation.text import print_blocks

    blocks = classification_blocks(result) if result else questionnaire_blocks()
    print_blocks(blocks, detail=arguments.detail)
    return 0


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a date like 2027-12-02") from None
