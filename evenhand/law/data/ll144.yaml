# Each report copies what it cites, so a change here never alters an earlier report.
checked: 2027-01-02
codified: 2026-09-09

independence:
  no_involvement:
    source: 6 RCNY 5-300
    since: 2023-05-06
    standing: text
    declaration: >-
      I am not, and have never been, involved in using, developing or distributing this tool.
  no_employment:
    source: 6 RCNY 5-300
    since: 2023-05-06
    standing: text
    declaration: >-
      At no point during this audit have I had an employment relationship with the employer or
      employment agency that uses or seeks to use the tool, or with a vendor that developed or
      distributes it.
  no_financial_interest:
    source: 6 RCNY 5-300
    since: 2023-05-06
    standing: text
    declaration: >-
      At no point during this audit have I had a direct financial interest, or a material indirect
      one, in that employer, employment agency or vendor.

clauses:
  independent_auditor:
    source: 6 RCNY 5-300
    since: 2023-05-06
    standing: text
    requires: >-
      The auditor has had no part in the tool, and has no employment or financial tie to the
      employer or the vendor.
  yearly_audit:
    source: NYC Admin. Code 20-871(a)(1); 6 RCNY 5-301(a)
    since: 2023-01-01
    standing: text
    requires: The tool may not be used once more than a year has passed since its latest bias audit.
  selection_rates:
    source: 6 RCNY 5-301(b)
    since: 2023-05-06
    standing: text
    requires: >-
      For a tool that selects or classifies people: each category's selection rate and impact ratio.
  three_tables:
    source: 6 RCNY 5-301(b)(3), (c)(4)
    since: 2023-05-06
    standing: text
    requires: Separate calculations for sex, for race/ethnicity, and for the two together.
  classes:
    source: 6 RCNY 5-301(b)(4)
    since: 2023-05-06
    standing: text
    requires: "For a tool that sorts people into groups: the same calculations for every group."
  unknown:
    source: 6 RCNY 5-301(b)(5), (c)(5)
    since: 2023-05-06
    standing: text
    requires: The number of people assessed who are left out because their category is unknown.
  scoring_rates:
    source: 6 RCNY 5-301(c)
    since: 2023-05-06
    standing: text
    requires: >-
      For a tool that scores people: the median of the full sample, and each category's scoring
      rate and impact ratio.
  small_categories:
    source: 6 RCNY 5-301(d)
    since: 2023-05-06
    standing: text
    requires: >-
      A category with less than 2% of the data may be left out of the impact ratios, if its count,
      its rate and the auditor's justification are given.
  historical_data:
    source: 6 RCNY 5-302(a)
    since: 2023-05-06
    standing: text
    requires: >-
      The audit uses data from real use of the tool. An employer may rely on other employers' data
      only if it gave the auditor its own, or has never used the tool.
  test_data:
    source: 6 RCNY 5-302(b)
    since: 2023-05-06
    standing: text
    requires: >-
      Test data is allowed only if there is too little historical data for a statistically
      significant audit. The summary says why, and how the test data was made and obtained.
  no_inference:
    source: DCWP's FAQ of June 29, 2023
    since: 2023-06-29
    standing: secondary
    requires: A person's sex and race/ethnicity may not be imputed or inferred.
  data_limits:
    source: DCWP's FAQ of June 29, 2023
    since: 2023-06-29
    standing: unconfirmed
    requires: The summary explains any limit of the data to a region or a period.
  summary:
    source: 6 RCNY 5-303(a)
    since: 2023-05-06
    standing: text
    requires: >-
      Before using the tool, the employer posts the audit's date, the source and an explanation of
      the data, the number unknown, and each category's count, rate and impact ratio.
  distribution_date:
    source: 6 RCNY 5-303(a)
    since: 2023-05-06
    standing: text
    requires: The employer posts the distribution date, which is the day it began to use the tool.
  posting_period:
    source: 6 RCNY 5-303(c)
    since: 2023-05-06
    standing: text
    requires: The summary stays posted for at least six months after the tool's last use.
  notices:
    source: NYC Admin. Code 20-871(b); 6 RCNY 5-304
    since: 2023-01-01
    standing: text
    requires: >-
      Candidates and employees who live in the city get notice at least ten business days before
      the tool is used.
  anniversary:
    source: NYC Admin. Code 20-871(a)(1)
    since: 2023-01-01
    standing: reading
    requires: An audit is still current on its first anniversary, and not on the day after.
  strict_median:
    source: 6 RCNY 5-300
    since: 2023-05-06
    standing: reading
    requires: >-
      A score equal to the median is not above it, and people of unknown category count toward
      the median.
  partly_known:
    source: 6 RCNY 5-301(b)(5), (c)(5)
    since: 2023-05-06
    standing: reading
    requires: >-
      A person whose sex or race/ethnicity is unknown stays in the table for the one that is known.
  excluded_reference:
    source: 6 RCNY 5-301(d)
    since: 2023-05-06
    standing: reading
    requires: A category left out of the impact ratios cannot be the reference for the others.
