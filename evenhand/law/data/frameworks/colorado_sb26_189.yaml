title: Colorado SB 26-189
place: Colorado
force: binding
version: "2027-01-02"
checked: 2027-01-02
standing: unconfirmed
covers: >-
  Developers and deployers of automated technology used in consequential decisions about Coloradans.
note: >-
  Secondary sources say that it applies from January 1, 2027. Its rules were not final on November
  10, 2026, and enforcement was reported to be paused by litigation; the present position is
  unconfirmed. Only the Attorney General enforces it, with 60 days to cure.

groups:
  - roles: [deployer]
    since: 2027-01-01
    standing: unconfirmed
    duties:
      - id: notice
        title: Give notice of use
        action: Tell people that the technology is used in the decision.
        source: SB 26-189
      - id: explanation
        title: Explain an adverse outcome
        action: Give an explanation within 30 days of an adverse outcome.
        source: SB 26-189
      - id: correction
        title: Let people correct their data
        action: Offer a way to correct the personal data that was used.
        source: SB 26-189
      - id: human_review
        title: Offer human review
        action: Offer review of an adverse outcome by a person.
        source: SB 26-189
  - roles: [provider]
    since: 2027-01-01
    standing: unconfirmed
    duties:
      - id: documentation
        title: Document it for deployers
        action: Give deployers documentation of the technology.
        source: SB 26-189
        evidence: [model_card, file]
  - roles: [provider, deployer]
    since: 2027-01-01
    standing: unconfirmed
    duties:
      - id: records
        title: Keep records for three years
        action: Keep the records that show these duties were met for three years.
        source: SB 26-189
