# Raise the version with any change: each result records the one it used.
version: "2027-01-02"

# All five must be met. Question ids are stored with people's answers: never rename one.
tests:
  - id: technique
    title: How it works
    met: A computer helped choose its inputs and their weights.
    unmet: No computer helped choose its inputs and their weights.
    questions:
      - id: learned
        text: >-
          Does it predict or classify, with a computer having at least some part in choosing the
          inputs and their weights to make it more accurate?
        help: Machine learning counts. On our reading, filters written wholly by hand do not.
        source: 6 RCNY 5-300
        standing: text
  - id: output
    title: What it gives
    met: It gives a score, tag, category, recommendation or ranking.
    unmet: It gives no score, tag, category, recommendation or ranking.
    questions:
      - id: simplified_output
        text: Does it give a score, tag, category, recommendation or ranking?
        help: >-
          Translation and transcription do not count. Nor do spam filters, firewalls, antivirus
          software, calculators, spreadsheets or databases.
        source: 6 RCNY 5-300; NYC Admin. Code 20-870
        standing: text
  - id: weight
    title: How much it counts
    met: Its output is the only factor, the weightiest one, or can overrule others.
    unmet: Its output is not the only factor or the weightiest one, and overrules nothing.
    questions:
      - id: only_factor
        text: Is its output the only factor in a decision, at any stage?
        help: An automatic rejection below a cutoff is an example.
        source: 6 RCNY 5-300
        standing: text
      - id: weightiest_factor
        text: Does its output count for more than any other single criterion?
        help: On our reading, a tie for the greatest weight does not meet this.
        source: 6 RCNY 5-300
        standing: text
      - id: overrules
        text: Is its output used to overrule conclusions reached otherwise, including a person's?
        source: 6 RCNY 5-300
        standing: text
  - id: decision
    title: What it decides
    met: It screens candidates for hire or employees for promotion.
    unmet: It does not screen candidates for hire or employees for promotion.
    questions:
      - id: hiring_or_promotion
        text: Does it screen candidates for hire, or employees for promotion, at any stage?
        help: >-
          A candidate has applied for a specific position. Firing and pay are not covered. Reports
          of the city's FAQ say that sourcing and searching a résumé bank are not covered either.
        source: NYC Admin. Code 20-870; 6 RCNY 5-300
        standing: text
  - id: place
    title: Where it is used
    met: It is used in New York City.
    unmet: It is not used in New York City.
    questions:
      - id: city_office
        text: Is any of the jobs based at an office in New York City, at least part of the time?
        source: &place NYC Admin. Code 20-871; DCWP's FAQ of June 29, 2023
        standing: secondary
      - id: remote_for_city_office
        text: Is any of the jobs fully remote, but attached to an office in New York City?
        source: *place
        standing: secondary
      - id: city_agency
        text: Is it used by an employment agency that is in New York City?
        source: *place
        standing: secondary

# Cited by the clauses yearly_audit, posting_period and notices in ll144.yaml, and data_request.
periods:
  audit_years: 1
  posting_months: 6
  notice_business_days: 10
  request_days: 30

# Dollars for each violation.
penalties:
  first_day_most: 500
  later_least: 500
  later_most: 1500

clauses:
  scope:
    source: NYC Admin. Code 20-870; 6 RCNY 5-300
    since: 2023-01-01
    standing: text
    requires: The duties fall on the employer or employment agency that uses the tool in the city.
  business_day:
    source: NYC Admin. Code 20-871(b)
    since: 2023-01-01
    standing: reading
    requires: >-
      The law does not define “business day”. We read it as Monday to Friday, less federal and New
      York State holidays, and do not count the day of the notice.
  candidates_channels:
    source: 6 RCNY 5-304(b)
    since: 2023-05-06
    standing: text
    requires: Give it on the careers site, in the job posting, or by mail or email.
  employees_channels:
    source: 6 RCNY 5-304(c)
    since: 2023-05-06
    standing: text
    requires: Give it in a written policy, in the job posting, or by mail or email.
  website_notice:
    source: DCWP's FAQ of June 29, 2023
    since: 2023-06-29
    standing: secondary
    requires: >-
      Reports of the city's FAQ say that a notice on a website need not name a position, and that
      its period runs from its posting. A notice by mail or email runs for each person separately.
  data_policy:
    source: 6 RCNY 5-304(d)
    since: 2023-05-06
    standing: text
    requires: >-
      The employer posts the type of data collected, its source, the retention policy, and how to
      request these in writing.
  data_request:
    source: NYC Admin. Code 20-871(b)(3); 6 RCNY 5-304(d)
    since: 2023-01-01
    standing: reading
    requires: >-
      A written request is answered within 30 days, which we read as calendar days. If disclosure
      would break the law or hinder an investigation, the employer explains why it withholds it.
  penalties:
    source: NYC Admin. Code 20-872
    since: 2023-01-01
    standing: text
    requires: >-
      Up to $500 for a first violation and for each further one that day; $500 to $1,500 for each
      later one. Each day of unlawful use is a violation, and so is each notice not given. People's
      other rights to sue are untouched.
