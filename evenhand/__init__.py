"""Bias audits for AI that decides about people."""
