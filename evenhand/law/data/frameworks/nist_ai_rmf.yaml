title: NIST AI Risk Management Framework 1.0
place: United States
force: voluntary
version: "2027-01-02"
checked: 2027-01-02
standing: text
covers: Any organization that chooses to follow it.
note: >-
  These are the framework's 19 categories, and its subcategory on fairness, in our own words.
  Whether NIST AI 100-1 of January 2023 has since been revised is unconfirmed.

groups:
  - roles: [provider, deployer]
    since: 2023-01-26
    standing: text
    duties:
      - id: govern.1
        title: Set policies and processes
        action: >-
          Write down how AI risk is handled, keep an inventory of systems, and follow both in
          practice.
        source: GOVERN 1
      - id: govern.2
        title: Make people accountable
        action: Name who answers for each risk, and give them training and authority.
        source: GOVERN 2
      - id: govern.3
        title: Draw on a diverse workforce
        action: Bring varied backgrounds and skills into decisions about risk.
        source: GOVERN 3
      - id: govern.4
        title: Build a culture of raising risk
        action: Make it normal to question, test and report problems.
        source: GOVERN 4
      - id: govern.5
        title: Listen to outsiders
        action: Collect feedback from the people affected, and act on it.
        source: GOVERN 5
      - id: govern.6
        title: Govern third parties
        action: Set rules for bought-in software, data and models, and plan for their failure.
        source: GOVERN 6
      - id: map.1
        title: Know the context
        action: Record the purpose, users, setting, applicable law and tolerance for risk.
        source: MAP 1
        evidence: [model_card, file]
      - id: map.2
        title: Say what kind of system it is
        action: Record its task, its method and the limits of what it knows.
        source: MAP 2
        evidence: [model_card, file]
      - id: map.3
        title: Weigh benefits and costs
        action: Compare what it can do, and what its errors cost, with the alternatives.
        source: MAP 3
        evidence: [model_card, file]
      - id: map.4
        title: Map each component's risks
        action: Include third-party data and software.
        source: MAP 4
      - id: map.5
        title: Describe the impacts
        action: Say who could be helped or harmed, how likely that is and how much it matters.
        source: MAP 5
        evidence: [document, file]
        document: impact_assessment
      - id: measure.1
        title: Choose methods and metrics
        action: >-
          Pick measures for the main risks, note what cannot be measured, and involve independent
          assessors.
        source: MEASURE 1
        evidence: [audit, model_card, file]
      - id: measure.2
        title: Evaluate trustworthiness
        action: Test validity, safety, security, transparency, explainability, privacy and fairness.
        source: MEASURE 2
        evidence: [audit, model_card, file]
      - id: measure.2.11
        title: Evaluate fairness and bias
        action: Measure results by group, and record what was found.
        source: MEASURE 2.11
        evidence: [audit]
      - id: measure.3
        title: Track risks over time
        action: Watch known and new risks while the system is in use.
        source: MEASURE 3
        evidence: [monitor, file]
      - id: measure.4
        title: Check that the measures work
        action: Ask experts and users whether the measurements reflect what really happens.
        source: MEASURE 4
      - id: manage.1
        title: Prioritize and respond
        action: Decide whether to proceed, and treat the largest risks first.
        source: MANAGE 1
      - id: manage.2
        title: Keep benefits and limit harm
        action: Fund the response, and be able to replace or switch off the system.
        source: MANAGE 2
      - id: manage.3
        title: Manage third-party risk
        action: Keep watching suppliers and pretrained models.
        source: MANAGE 3
        evidence: [monitor, file]
      - id: manage.4
        title: Recover and communicate
        action: Keep plans for monitoring, appeals, incidents and recovery, and tell those affected.
        source: MANAGE 4
        evidence: [document, monitor, file]
        document: monitoring_plan
