"""One module for each command, found by name: `verify_log.py` is `evenhand verify-log`.

A module's docstring is its help, and it defines `EXAMPLE`, `add_arguments(parser)` and
`run(arguments) -> exit status`. It imports anything heavy inside `run`, so that help is instant.
"""
