"""A workbook in which every rate, ratio and flag is a formula over the counts."""
