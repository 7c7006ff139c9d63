group_adjustment:
  source: 42 USC 2000e-2(l)
  since: 1991-11-21
  standing: secondary
  note: >-
    Title VII forbids adjusting the scores of an employment test, using different cutoffs, or
    otherwise altering its results, by race, color, religion, sex or national origin. Evenhand
    treats a model's score as such a test; that is a reading, for counsel to confirm.
