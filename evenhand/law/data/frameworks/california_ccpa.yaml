title: California's CCPA rules on automated decision-making
place: California
force: binding
version: "2027-01-02"
checked: 2027-01-02
standing: secondary
covers: >-
  A business under the CCPA that uses automated technology to make significant decisions about
  Californians, including in employment.
note: >-
  The rules took effect on January 1, 2026, and the duties for significant decisions start a year
  later. All of this comes from secondary sources.

groups:
  - roles: [deployer]
    since: 2027-01-01
    standing: secondary
    duties:
      - id: notice
        title: Give notice before use
        action: >-
          Tell people, before you use the technology, what it is for and what their rights are.
        source: 11 CCR 7220
      - id: opt_out
        title: Let people opt out
        action: >-
          Offer a way to opt out, or record the exception that you rely on, such as an appeal to a
          person.
        source: 11 CCR 7221
      - id: access
        title: Answer requests for access
        action: On request, tell a person how the technology was used in the decision about them.
        source: 11 CCR 7222
        evidence: [model_card, file]
  - roles: [deployer]
    since: 2026-01-01
    standing: secondary
    duties:
      - id: risk_assessment
        title: Assess the risk
        action: >-
          Complete a risk assessment. Uses that predate the rules have until December 31, 2027.
        source: 11 CCR 7150
        evidence: [audit, file]
  - roles: [deployer]
    since: 2028-04-01
    standing: secondary
    duties:
      - id: submission
        title: Report on your risk assessments
        action: Make the first submission to the California Privacy Protection Agency by this day.
        source: CCPA rules on risk assessments
