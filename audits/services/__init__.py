"""Everything that changes a dataset, an audit or a run."""
