title: Illinois HB 3773
place: Illinois
force: binding
version: "2027-01-02"
checked: 2027-01-02
standing: secondary
covers: An employer that uses AI in employment decisions in Illinois.
note: >-
  Rules on the notice were proposed on May 15, 2026, and withdrawn on June 2, 2026. All of this
  comes from secondary sources.

groups:
  - roles: [deployer]
    since: 2026-01-01
    standing: secondary
    duties:
      - id: discriminatory_effect
        title: Avoid a discriminatory effect
        action: >-
          Do not use AI that has the effect of discriminating by a protected class in employment
          decisions.
        source: 775 ILCS 5/2-102(L)
        evidence: [audit, monitor, file]
      - id: zip_codes
        title: Do not use ZIP codes as a proxy
        action: Do not use ZIP codes to stand in for a protected class.
        source: 775 ILCS 5/2-102(L)
        evidence: [model_card, file]
      - id: notice
        title: Give notice of use
        action: Tell people that AI is used in the employment decision.
        source: 775 ILCS 5/2-102(L)
