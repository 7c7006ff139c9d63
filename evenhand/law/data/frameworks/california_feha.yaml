title: California's fair employment rules on automated-decision systems
place: California
force: binding
version: "2027-01-02"
checked: 2027-01-02
standing: secondary
covers: >-
  An employer of five or more people that uses an automated-decision system. A vendor can be liable
  as its agent.
note: All of this comes from secondary sources.

groups:
  - roles: [deployer]
    since: 2025-10-01
    standing: secondary
    duties:
      - id: disparate_impact
        title: Avoid unlawful disparate impact
        action: >-
          Do not use the system in a way that discriminates. Bias testing is optional, but doing it
          or not doing it is evidence.
        source: FEHA rules on automated-decision systems
        evidence: [audit, monitor, file]
      - id: records
        title: Keep records for four years
        action: Keep the system's data with your other employment records for four years.
        source: FEHA rules on automated-decision systems
