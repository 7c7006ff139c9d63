id: eu_ai_act
title: Regulation (EU) 2024/1689, as amended by Regulation (EU) 2026/1744
# Raise the version with any change in this folder: each result records the one it used.
version: "2027-01-02"
checked: 2027-01-02

starts:
  general: {since: 2025-02-02, source: Article 113(a), standing: text}
  models: {since: 2025-08-02, source: Article 113(b), standing: text}
  sensitive_data: {since: 2026-07-27, source: Regulation (EU) 2026/1744, standing: secondary}
  transparency: {since: 2026-08-02, source: Article 113, standing: text}
  marking: {since: 2026-08-02, source: Article 113, standing: text}
  added_prohibitions: {since: 2026-12-02, source: Article 113(a), standing: text}
  annex_iii: {since: 2027-12-02, source: Article 113(c)(i), standing: text}
  annex_i: {since: 2028-08-02, source: Article 113(c)(ii), standing: text}
  older_generators:
    since: 2026-12-02
    source: Article 111(4)
    standing: text
    note: Article 111(4) sets a later date for generators that were already on the market.
  older_models:
    since: 2027-08-02
    source: Article 111(3)
    standing: text
    note: Article 111(3) sets a later date for models that were already on the market.
  older_public_systems:
    since: 2030-08-02
    source: Article 111(2)
    standing: text
    note: >-
      Article 111(2) sets this date for older systems meant for public authorities. A significant
      change of design brings it forward.
  large_scale_it:
    since: 2030-12-31
    source: Article 111(1)
    standing: text
    note: Article 111(1) sets this date for older components of the EU's large-scale IT systems.

reasons:
  - id: outside_eu_scope
    text: It is not supplied or used in the EU, and its output is not used there.
    source: Article 2(1)
  - id: not_ai
    text: It is not an AI system as the Act defines one.
    source: Article 3(1); recital 12
  - id: model_only
    text: The tiers of risk are for systems. A model has its own duties, whatever is built on it.
    source: Article 53
  - id: stop
    text: Do not market, put into service or use the system for this.
    source: Article 5(1)
  - id: sector_law
    text: The product's own sector law supplies the duties, in place of this Act.
    source: Article 2(2)
  - id: derogated
    text: >-
      It profiles nobody and poses no significant risk, so it is not high-risk. Its provider must
      still document this assessment and register the system.
    source: Articles 6(3), 6(4) and 49(2)
  - id: no_derogation
    text: It meets none of the four conditions that can take a listed use out of high risk.
    source: Article 6(3)
  - id: nothing_listed
    text: No prohibition in force, high-risk listing or transparency duty reaches it.
    source: Articles 5, 6 and 50
  - id: older_system
    text: >-
      The system predates the high-risk duties, so they apply only once its design changes
      significantly. Classify it again at each change.
    source: Article 111(2)
  - id: no_role
    text: No role is named, and the duties depend on it. Name one, such as provider or deployer.
    source: Article 3(3) to (7)
