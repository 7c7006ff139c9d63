kinds:
  critical_infrastructure:
    title: Serious and irreversible disruption of critical infrastructure
    days: 2
    source: Article 73(3)
  widespread_infringement: {title: Widespread infringement, days: 2, source: Article 73(3)}
  death: {title: Death of a person, days: 10, source: Article 73(4)}
  health: {title: Serious harm to a person's health, days: 15, source: Article 73(2)}
  fundamental_rights:
    title: Breach of EU duties that protect fundamental rights
    days: 15
    source: Article 73(2)
  property_or_environment:
    title: Serious harm to property or the environment
    days: 15
    source: Article 73(2)
standing: reading
note: >-
  This is an outer limit. Report at once when a causal link is established or reasonably likely,
  or, for a death, suspected; a partial first report is allowed. The number of days is the Act's.
  It is our reading that they are calendar days, from the day after becoming aware, with no
  extension for a weekend or holiday, and that the duty starts with the other high-risk duties.
