"""The exhaustive search for cutoffs that meet a policy. Start with `search.run_search`."""
