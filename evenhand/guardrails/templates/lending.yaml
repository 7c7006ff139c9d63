name: Lending
description: >-
  A starting point. Set each limit, and its reason, before you look at results.
  All but the first guardrail need true outcomes: remove those that you cannot measure.
guardrails:
  - name: Approval rates
    metric: selection_rate
    ratio_at_least: 0.8
    reason: A wide difference in approval rates calls for a search for a better alternative.
    action: investigate
  - name: Creditworthy people are approved equally
    metric: recall
    gap_at_most: 0.05
    reason: Someone who would repay should have a similar chance of approval in every group.
    mandatory: true
    action: block
  - name: Unaffordable loans are made equally rarely
    metric: false_positive_rate
    gap_at_most: 0.1
    reason: A loan that cannot be repaid harms the borrower too.
    action: investigate
  - name: Enough creditworthy people are approved
    metric: recall
    at_least: 0.6
    reason: Equal rates are of no use if the model declines most people who would repay.
    action: notify
  - name: Most approved loans are repaid
    metric: precision
    at_least: 0.8
    reason: Equal rates are of no use if the model approves nearly everyone.
    action: notify
