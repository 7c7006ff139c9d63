source: 42 U.S.C. 2000e-2(l)
since: 1991-11-21
standing: reading
note: >-
  In US employment, the law forbids adjusting test scores or using different cutoffs by race,
  color, religion, sex or national origin. Whether a model’s score is a test is for counsel;
  assume that it is.
