"""Checks that a published audit's figures reproduce and add up."""

from evenhand.analysis.published.check import check_published
from evenhand.analysis.published.findings import CheckedRow, Discrepancy, PublishedCheck

__all__ = ["CheckedRow", "Discrepancy", "PublishedCheck", "check_published"]
