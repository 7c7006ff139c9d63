"""Guardrails over time: windows of dated counts, alerts and drift."""
