"""Print the lowest impact ratio by race/ethnicity, from Evenhand's output or a peer's."""

import json
import sys

answer = json.load(sys.stdin)
if isinstance(answer, dict):
    tables = {table["name"]: table for table in answer["analyses"][0]["tables"]}
    answer = min(row["impact_ratio"] for row in tables["race_ethnicity"]["rows"])
print(answer)
