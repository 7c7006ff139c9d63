# Raise the version with any change: each result records the one it used.
version: "2027-01-02"

four_fifths:
  value: "4/5"
  source: 29 CFR 1607.4(D)
  since: 1978-09-25
  standing: unconfirmed
  note: >-
    The benchmark comes from the 1978 federal Uniform Guidelines. The EEOC has moved to rescind
    them (RIN 3046-AB43); as of January 2, 2027, it is unconfirmed whether they are still in force.
    Local Law 144 sets no pass mark.

small_category:
  value: "1/50"
  source: 6 RCNY 5-301(d)
  since: 2023-05-06
  standing: text
  note: >-
    An auditor may leave a category with less than 2% of the data out of the impact ratios, and
    must still publish its count, its rate and the justification.

categories:
  source: 6 RCNY 5-300, which adopts EEO-1 Component 1
  since: 2023-05-06
  standing: text
  note: >-
    The EEOC proposed to end the EEO-1 report on July 23, 2026 (RIN 3046-AB37). A final rule, and
    any effect on Local Law 144, are unconfirmed.
  sex: [Male, Female]
  race_ethnicity:
    - Hispanic or Latino
    - White
    - Black or African American
    - Native Hawaiian or Other Pacific Islander
    - Asian
    - American Indian or Alaska Native
    - Two or More Races
