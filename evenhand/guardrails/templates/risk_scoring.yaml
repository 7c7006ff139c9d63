name: Risk scoring
description: >-
  A starting point. Set each limit, and its reason, before you look at results.
  It needs true outcomes, and scores from 0 to 1.
guardrails:
  - name: Scores mean what they say
    metric: calibration_error
    at_most: 0.05
    reason: A score should stand for the same risk whoever receives it.
    mandatory: true
    action: block
  - name: Low-risk people are cleared equally
    metric: recall
    gap_at_most: 0.1
    reason: Being wrongly marked as high risk should not fall mostly on one group.
    action: investigate
  - name: High-risk people are missed equally rarely
    metric: false_positive_rate
    gap_at_most: 0.1
    reason: Missed risks should not fall mostly on one group.
    action: investigate
  - name: Decisions are mostly right
    metric: accuracy
    at_least: 0.6
    reason: Equal error rates are of no use if the decisions are little better than chance.
    action: notify
