"""A system’s paperwork: the AI Act’s documents and records, model cards and evidence packs."""
