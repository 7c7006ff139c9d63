name: Hiring
description: >-
  A starting point. Set each limit, and its reason, before you look at results.
  All but the first guardrail need true outcomes: remove those that you cannot measure.
guardrails:
  - name: Selection rates
    metric: selection_rate
    ratio_at_least: 0.8
    reason: Four-fifths is the usual screening benchmark for adverse impact, not a legal pass mark.
    mandatory: true
    action: block
  - name: Qualified people advance equally
    metric: recall
    gap_at_most: 0.1
    reason: A qualified applicant should have a similar chance to advance in every group.
    action: investigate
  - name: Enough qualified people advance
    metric: recall
    at_least: 0.5
    reason: Equal rates are of no use if the tool turns most qualified applicants away.
    action: notify
  - name: Those who advance are mostly qualified
    metric: precision
    at_least: 0.5
    reason: Equal rates are of no use if the tool lets nearly everyone through.
    action: notify
