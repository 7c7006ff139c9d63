# What users write is stored under these keys: never rename one.

technical_documentation:
  title: Technical documentation
  source: Article 11; Annex IV
  owed_when: >-
    By the provider of a high-risk system, before launch, and kept current. Not for Annex I, Section
    B products.
  standing: text
  note: SMEs and small mid-caps may use a simplified form.
  sections:
    - key: description
      title: General description
      source: Annex IV, point 1
      prompt: >-
        State the purpose, the provider and the version. Describe the interfaces, the hardware, the
        forms in which it is supplied, and the instructions for use. If it is part of a product,
        point to pictures of that product.
    - key: development
      title: Methods, design and architecture
      source: Annex IV, point 2(a) to (c)
      prompt: >-
        How was it built, and on which third-party parts? Explain its logic, what it optimizes, the
        main design choices and trade-offs, the output and quality to expect, its architecture, and
        the computing resources used.
    - key: data
      title: Data
      source: Annex IV, point 2(d)
      prompt: >-
        Describe the training data: where it came from, whom it covers, and how it was selected,
        labeled and cleaned.
    - key: oversight
      title: Human oversight
      source: Annex IV, point 2(e)
      prompt: What oversight does it need, and what helps people interpret its output?
    - key: planned_changes
      title: Planned changes
      source: Annex IV, point 2(f)
      prompt: >-
        Which changes are planned in advance, and how will it keep meeting the requirements through
        them?
    - key: testing
      title: Validation and testing
      source: Annex IV, point 2(g)
      prompt: >-
        Give the procedures, data and metrics for accuracy, robustness and discriminatory impact.
        Attach test logs, and test reports dated and signed by those responsible.
    - key: cybersecurity
      title: Cybersecurity
      source: Annex IV, point 2(h)
      prompt: Which security measures are in place?
    - key: control
      title: Monitoring, functioning and control
      source: Annex IV, point 3
      prompt: >-
        Give its abilities and limits, its accuracy overall and for specific groups, and foreseeable
        risks, including discrimination. Add the oversight it needs, and what input data it expects.
    - key: metrics
      title: Why the metrics fit
      source: Annex IV, point 4
      prompt: Why are these performance metrics the right ones for this system?
    - key: risk_management
      title: Risk management
      source: Annex IV, point 5
      prompt: Describe how risks are identified, evaluated and reduced under Article 9.
    - key: changes
      title: Changes over its life
      source: Annex IV, point 6
      prompt: List the relevant changes made to the system.
    - key: standards
      title: Standards
      source: Annex IV, point 7
      prompt: List the harmonized standards applied, or describe the solutions used in their place.
    - key: declaration
      title: Declaration of conformity
      source: Annex IV, point 8
      prompt: Attach a copy of the declaration.
    - key: monitoring
      title: Post-market monitoring
      source: Annex IV, point 9
      prompt: Describe how performance is evaluated after launch, and include the plan.

impact_assessment:
  title: Fundamental rights impact assessment
  source: Article 27
  owed_when: >-
    Before first use of a high-risk Annex III system other than critical infrastructure, by a
    deployer that is a public body or provides public services, and by any deployer of credit
    scoring or of life or health insurance pricing. An ordinary private employer does not owe one
    for hiring.
  standing: text
  note: >-
    Notify the authority of the result, and update it on change. It may refer to a data protection
    impact assessment. A secondary source says that the official template was not out by mid-2026.
  sections:
    - key: processes
      title: Where it is used
      source: Article 27(1)(a)
      prompt: Describe the processes in which you will use the system.
    - key: period
      title: Period and frequency
      source: Article 27(1)(b)
      prompt: For how long, and how often, will you use it?
    - key: people
      title: People affected
      source: Article 27(1)(c)
      prompt: Which people and groups is it likely to affect?
    - key: risks
      title: Risks of harm
      source: Article 27(1)(d)
      prompt: What specific harm could come to them? Take the provider's information into account.
    - key: oversight
      title: Human oversight
      source: Article 27(1)(e)
      prompt: Who oversees it, and how?
    - key: response
      title: If a risk materializes
      source: Article 27(1)(f)
      prompt: What will you do? Include who decides, and how people can complain.

declaration:
  title: EU declaration of conformity
  source: Article 47; Annex V
  owed_when: >-
    By the provider of a high-risk system, before launch, and kept for 10 years. Not for Annex I,
    Section B products.
  standing: text
  note: It must be machine-readable and signed.
  sections:
    - key: system
      title: The system
      source: Annex V, point 1
      prompt: Give its name, its type and a reference that identifies it.
    - key: provider
      title: The provider
      source: Annex V, point 2
      prompt: Give the name and address of the provider or its authorized representative.
    - key: responsibility
      title: Sole responsibility
      source: Annex V, point 3
      prompt: State that the declaration is issued under the provider's sole responsibility.
    - key: conformity
      title: Conformity
      source: Annex V, point 4
      prompt: >-
        State that the system conforms to the Act, and to any other EU law that calls for this
        declaration.
    - key: data_protection
      title: Data protection
      source: Annex V, point 5
      prompt: If it processes personal data, state that it meets EU data protection law.
    - key: standards
      title: Standards
      source: Annex V, point 6
      prompt: List the harmonized standards or common specifications used.
    - key: notified_body
      title: Notified body
      source: Annex V, point 7
      prompt: If one took part, give its name and number, the procedure and the certificate.
    - key: signature
      title: Place, date and signer
      source: Annex V, point 8
      prompt: >-
        Give the place and date of issue, the signer's name and function, and on whose behalf they
        sign.

derogation_record:
  title: Record that a listed system is not high-risk
  source: Article 6(4)
  owed_when: By a provider that relies on Article 6(3), before launch.
  standing: secondary
  note: >-
    The Act requires the record. Its contents follow draft Commission guidelines of May 19, 2026,
    which do not bind.
  sections:
    - key: purpose
      title: Intended purpose
      source: Draft high-risk guidelines, paragraph 115
      prompt: What is the system for, and how is its output used?
    - key: listed_use
      title: The Annex III use
      source: Article 6(2)
      prompt: Which point of Annex III does it match, and why?
    - key: condition
      title: The condition relied on
      source: Article 6(3)
      prompt: >-
        Which of the four conditions does it meet? Explain why it poses no significant risk and does
        not materially influence decisions.
    - key: profiling
      title: Why there is no profiling
      source: Articles 6(3) and 3(52)
      prompt: Explain why it does not use personal data to evaluate people.
    - key: registration
      title: Registration
      source: Article 49(2)
      prompt: Give the reference of its entry in the EU database.

monitoring_plan:
  title: Post-market monitoring plan
  source: Article 72
  owed_when: >-
    By the provider of a high-risk system, as part of the technical documentation. Not for Annex I,
    Section B products.
  standing: reading
  note: >-
    The Act requires the plan but lists no sections, so these are ours. A secondary source says that
    the Commission's template is due by September 2, 2027.
  sections:
    - key: scope
      title: Scope and responsibility
      source: Article 72(1)
      prompt: >-
        Which versions and uses does the plan cover, who runs it, and why is it proportionate to the
        risks?
    - key: data
      title: Data collected
      source: Article 72(2)
      prompt: What performance data do you collect, from deployers or elsewhere, and how often?
    - key: analysis
      title: Measures and limits
      source: Article 72(2)
      prompt: >-
        Which measures, overall and by group, show that the system still meets the requirements?
        What limit triggers a review?
    - key: interactions
      title: Other AI systems
      source: Article 72(2)
      prompt: Where relevant, how do you analyze its interaction with other AI systems?
    - key: action
      title: Corrective action and incidents
      source: Articles 20 and 73
      prompt: Who acts when a limit is crossed, and who reports a serious incident?
    - key: review
      title: Review
      source: Article 9(2)(c)
      prompt: How do the findings feed into risk management, and when is this plan reviewed?

sensitive_data_record:
  title: Record of sensitive data used in bias testing
  source: Article 4a
  owed_when: >-
    By a provider or deployer that processes special categories of personal data to detect or
    correct bias. All six conditions must hold.
  standing: text
  note: >-
    On our reading, the bar on access by other parties needs care with outside auditors, and the
    duty to delete needs care with permanent archives.
  sections:
    - key: no_alternative
      title: No other data will do
      source: Article 4a(1)(a)
      prompt: Why would other data, including synthetic or anonymized data, not work?
    - key: security
      title: Limits on re-use, and security
      source: Article 4a(1)(b)
      prompt: >-
        What technically limits re-use? Describe the security measures, including pseudonymization.
    - key: access
      title: Access
      source: Article 4a(1)(c)
      prompt: Who may see the data, and how is access controlled and documented?
    - key: no_transfer
      title: No other party
      source: Article 4a(1)(d)
      prompt: How do you ensure that no other party receives or accesses the data?
    - key: deletion
      title: Deletion
      source: Article 4a(1)(e)
      prompt: >-
        When is it deleted? This must be once the bias is corrected or its retention ends, whichever
        is first.
    - key: necessity
      title: Why it is strictly necessary
      source: Article 4a(1)(f)
      prompt: Give the reasons, as entered in your records of processing.
