# `when` names a condition in ai_act/duties.py, and `starts` a date in act.yaml.
# Work is tracked against a duty's id: never rename one, or reuse it for another duty.

- when: covered
  roles: [provider, deployer]
  starts: general
  duties:
    - id: "4"
      title: Support AI literacy
      action: >-
        Take measures to support the AI literacy of staff and others who work with the system for
        you. No particular level has to be guaranteed.
      source: Article 4

- when: sensitive_data
  roles: [provider, deployer]
  starts: sensitive_data
  duties:
    - id: 4a
      title: Safeguard sensitive data used in bias testing
      action: Process it only where strictly necessary, meet all six conditions, and record why.
      source: Article 4a
      evidence: [document]
      document: sensitive_data_record
      note: The article permits such testing and does not require it.

- when: derogated
  roles: [provider]
  starts: annex_iii
  duties:
    - id: "6.4"
      title: Record why it is not high-risk
      action: Document the assessment before launch, and produce it when an authority asks.
      source: Article 6(4)
      evidence: [document]
      document: derogation_record

- when: derogated
  roles: [provider]
  starts: annex_iii
  standing: reading
  note: >-
    This article was not itself put off. We read it as starting with the high-risk duties it depends
    on.
  duties:
    - id: "49.2"
      title: Register the system anyway
      action: Register yourself and the system in the EU database before launch.
      source: Article 49(2)

- when: high_risk
  roles: [provider]
  starts: high_risk
  duties:
    - id: "8"
      title: Meet the high-risk requirements
      action: Meet Articles 9 to 15, given the system's purpose and the state of the art.
      source: Article 8
      evidence: [document, file]
      document: technical_documentation
    - id: "9"
      title: Manage risk
      action: >-
        Throughout the system's life, identify and evaluate risks, and reduce them to an acceptable
        level.
      source: Article 9
    - id: "10"
      title: Govern the data
      action: >-
        Use relevant, representative training, validation and test data, under documented practices.
      source: Article 10
      evidence: [model_card, file]
    - id: "10.2"
      title: Examine and mitigate bias
      action: Examine the data for bias, and take measures to detect, prevent and mitigate it.
      source: Article 10(2)(f) and (g)
      evidence: [audit, file]
      note: The Act sets no metric or threshold.
    - id: "11"
      title: Keep technical documentation
      action: >-
        Draw up the Annex IV documentation before launch, and keep it current. SMEs and small
        mid-caps may use a simplified form.
      source: Article 11
      evidence: [document]
      document: technical_documentation
    - id: "12"
      title: Build in logging
      action: Make the system record events automatically throughout its life.
      source: Article 12
    - id: "13"
      title: Give instructions for use
      action: >-
        Tell deployers the system's purpose, accuracy and limits, and its performance by group where
        that is fitting.
      source: Article 13
      evidence: [model_card, file]
    - id: "14"
      title: Design for human oversight
      action: Make it possible for people to understand, override and stop the system.
      source: Article 14
    - id: "15"
      title: Ensure accuracy, robustness and security
      action: >-
        Reach and declare suitable levels of each, and control feedback loops that could entrench
        bias.
      source: Article 15
      evidence: [audit, monitor, file]
    - id: "16"
      title: Identify yourself and ensure accessibility
      action: >-
        Show your name and address on the system or its documents, and meet the EU's accessibility
        requirements.
      source: Article 16
    - id: "17"
      title: Run a quality management system
      action: Keep written policies and procedures that cover the article's 13 elements.
      source: Article 17
      note: EN 18286:2026 has been a harmonized standard for this since October 14, 2026.
    - id: "18"
      title: Keep documents for 10 years
      action: Keep the technical, quality and conformity documents for 10 years from launch.
      source: Article 18
    - id: "19"
      title: Keep logs for six months
      action: Keep the logs under your control for at least six months.
      source: Article 19
    - id: "20"
      title: Correct what does not conform
      action: >-
        Correct, withdraw, disable or recall the system at once, and tell those who supply or use
        it.
      source: Article 20
    - id: "21"
      title: Cooperate with authorities
      action: On a reasoned request, give the information and logs that show conformity.
      source: Article 21
    - id: "25.2"
      title: Hand over to a new provider
      action: >-
        If another party becomes the provider, give it documentation, known limitations and
        technical access, unless you had clearly ruled out high-risk use.
      source: Article 25(2)
    - id: "25.4"
      title: Agree terms with suppliers
      action: >-
        Agree in writing on the information, access and help that suppliers of tools and components
        will give.
      source: Article 25(4)

- when: remote_identification
  roles: [provider]
  starts: high_risk
  duties:
    - id: "14.5"
      title: Have two people confirm each match
      action: >-
        Ensure that nobody acts on an identification until two competent people have separately
        confirmed it.
      source: Article 14(5)
      note: The law may waive this in policing, migration, border control and asylum.

- when: abroad
  roles: [provider]
  starts: high_risk
  duties:
    - id: "22.1"
      title: Appoint an EU representative
      action: >-
        Give a written mandate to a representative in the EU before supplying the system there.
      source: Article 22(1)

- when: biometrics
  roles: [provider]
  starts: high_risk
  standing: reading
  note: >-
    This article was not itself put off. We read it as starting with the high-risk duties it depends
    on.
  duties:
    - id: "43.1"
      title: Assess conformity with a notified body
      action: >-
        Use a notified body, unless you fully apply harmonized standards or common specifications.
        Repeat after a substantial modification.
      source: Article 43(1)

- when: self_assessed
  roles: [provider]
  starts: high_risk
  standing: reading
  note: >-
    This article was not itself put off. We read it as starting with the high-risk duties it depends
    on.
  duties:
    - id: "43.2"
      title: Assess conformity yourself
      action: >-
        Follow the internal procedure in Annex VI before launch. Repeat after a substantial
        modification.
      source: Article 43(2)

- when: section_a
  roles: [provider]
  starts: high_risk
  standing: reading
  note: >-
    This article was not itself put off. We read it as starting with the high-risk duties it depends
    on.
  duties:
    - id: "43.3"
      title: Assess conformity under the product's law
      action: >-
        Follow the sector's procedure, and include this Act's requirements in it. Repeat after a
        substantial modification.
      source: Article 43(3)

- when: about_people
  roles: [provider]
  starts: high_risk
  standing: reading
  note: >-
    This article was not itself put off. We read it as starting with the high-risk duties it depends
    on.
  duties:
    - id: "49.1"
      title: Register in the EU database
      action: >-
        Register yourself and the system before launch. Police and migration uses go in a closed
        section.
      source: Article 49(1)

- when: infrastructure
  roles: [provider]
  starts: high_risk
  standing: reading
  note: >-
    This article was not itself put off. We read it as starting with the high-risk duties it depends
    on.
  duties:
    - id: "49.5"
      title: Register nationally
      action: Register the system at national level before launch.
      source: Article 49(5)

- when: high_risk
  roles: [provider]
  starts: high_risk
  standing: reading
  note: >-
    This article was not itself put off. We read it as starting with the high-risk duties it depends
    on.
  duties:
    - id: "47"
      title: Declare conformity
      action: Sign a machine-readable declaration of conformity, and keep it for 10 years.
      source: Article 47
      evidence: [document]
      document: declaration
    - id: "48"
      title: Affix the CE marking
      action: >-
        Put the marking on the system, or on its packaging or documents. If it is supplied
        digitally, use a digital marking that is easy to reach.
      source: Article 48
    - id: "72"
      title: Monitor after launch
      action: >-
        Collect and analyze data on the system's performance throughout its life, under a written
        plan.
      source: Article 72
      evidence: [document, monitor]
      document: monitoring_plan
    - id: "73"
      title: Report serious incidents
      action: >-
        Report to the market surveillance authority at once, and within 2, 10 or 15 days by kind.
        Investigate, and tell the authority before any change that could hide the cause.
      source: Article 73

- when: high_risk
  roles: [deployer]
  starts: high_risk
  duties:
    - id: "26.1"
      title: Follow the instructions for use
      action: >-
        Take technical and organizational measures to use the system as its provider instructs.
      source: Article 26(1)
    - id: "26.2"
      title: Assign human oversight
      action: Name overseers with the competence, training, authority and support that they need.
      source: Article 26(2)
    - id: "26.4"
      title: Keep input data representative
      action: >-
        Make sure that the input data you control is relevant and representative enough for the
        purpose.
      source: Article 26(4)
      evidence: [audit, file]
    - id: "26.5"
      title: Monitor, suspend and report
      action: >-
        Monitor the system. On a risk, suspend use and tell the provider or distributor and the
        authority. On a serious incident, tell the provider first and at once, then the importer or
        distributor and the authority.
      source: Article 26(5)
      evidence: [monitor, file]
    - id: "26.6"
      title: Keep logs for six months
      action: Keep the logs under your control for at least six months.
      source: Article 26(6)
    - id: "26.9"
      title: Inform your data protection assessment
      action: Use the provider's information in any data protection impact assessment that you owe.
      source: Article 26(9)
    - id: "26.12"
      title: Cooperate with authorities
      action: Cooperate in any action that they take on the system.
      source: Article 26(12)

- when: workplace
  roles: [deployer]
  starts: high_risk
  duties:
    - id: "26.7"
      title: Tell workers first
      action: >-
        As an employer, tell affected workers and their representatives before using the system at
        work.
      source: Article 26(7)

- when: public_use
  roles: [deployer]
  starts: high_risk
  duties:
    - id: "26.8"
      title: Register your use
      action: >-
        Register your use in the EU database, and do not use a system that is not registered there.
      source: Article 26(8); Article 49(3)

- when: police_identification
  roles: [deployer]
  starts: high_risk
  duties:
    - id: "26.10"
      title: Get authorization for each search
      action: Seek judicial or administrative authorization beforehand, or within 48 hours.
      source: Article 26(10)

- when: annex_iii
  roles: [deployer]
  starts: high_risk
  duties:
    - id: "26.11"
      title: Tell the people it decides about
      action: Tell people when the system makes, or helps make, decisions about them.
      source: Article 26(11)

- when: impact_assessment
  roles: [deployer]
  starts: high_risk
  duties:
    - id: "27"
      title: Assess the impact on fundamental rights
      action: >-
        Assess it before first use, notify the authority of the result, and update it when things
        change.
      source: Article 27
      evidence: [document]
      document: impact_assessment

- when: about_people
  roles: [deployer]
  starts: high_risk
  standing: reading
  note: >-
    This article was not itself put off. We read it as starting with the high-risk duties it depends
    on.
  duties:
    - id: "86"
      title: Explain decisions on request
      action: >-
        Explain the system's role in a significant adverse decision, and the decision's main
        elements. No deadline is set.
      source: Article 86

- when: high_risk
  roles: [authorized_representative]
  starts: high_risk
  duties:
    - id: "22.3"
      title: Carry out the mandate
      action: >-
        Verify the declaration, documentation and assessment, keep them for 10 years, and cooperate
        with authorities.
      source: Article 22(3)

- when: high_risk
  roles: [importer]
  starts: high_risk
  duties:
    - id: "23"
      title: Check before importing
      action: >-
        Check the conformity assessment, documentation, marking and representative. Add your own
        details, and keep the papers for 10 years.
      source: Article 23

- when: high_risk
  roles: [distributor]
  starts: high_risk
  duties:
    - id: "24"
      title: Check before distributing
      action: >-
        Check the marking, declaration and instructions. Hold back or correct a system that does not
        conform.
      source: Article 24

- when: "50.1"
  roles: [provider]
  starts: transparency
  duties:
    - id: "50.1"
      title: Say that it is an AI
      action: >-
        Design the system so that people are told, by their first contact, that they are dealing
        with an AI.
      source: Article 50(1)

- when: "50.2"
  roles: [provider]
  starts: marking
  duties:
    - id: "50.2"
      title: Mark generated content
      action: >-
        Mark synthetic audio, images, video and text so that a machine can detect them as such.
      source: Article 50(2)

- when: "50.3"
  roles: [deployer]
  starts: transparency
  duties:
    - id: "50.3"
      title: Disclose emotion or biometric analysis
      action: Tell people, by their first exposure, that the system is in operation.
      source: Article 50(3)

- when: "50.4"
  roles: [deployer]
  starts: transparency
  duties:
    - id: "50.4"
      title: Disclose deep fakes
      action: >-
        Say that the content is artificial. For evident art, satire or fiction, a notice that does
        not spoil the work is enough.
      source: Article 50(4)

- when: 50.4.text
  roles: [deployer]
  starts: transparency
  duties:
    - id: 50.4.text
      title: Disclose AI-written public text
      action: Say that the text was generated or altered by AI.
      source: Article 50(4)

- when: documented_model
  roles: [provider]
  starts: models
  duties:
    - id: 53.1.a
      title: Document the model
      action: Keep the technical documentation that Annex XI lists.
      source: Article 53(1)(a)
      evidence: [model_card, file]
    - id: 53.1.b
      title: Inform those who build on it
      action: Give integrators the information that Annex XII lists.
      source: Article 53(1)(b)
      evidence: [model_card, file]

- when: model
  roles: [provider]
  starts: models
  duties:
    - id: 53.1.c
      title: Keep a copyright policy
      action: Adopt a policy for following EU copyright law, including rights holders' opt-outs.
      source: Article 53(1)(c)
    - id: 53.1.d
      title: Summarize the training content
      action: Publish a sufficiently detailed summary of the content used in training.
      source: Article 53(1)(d)

- when: model_abroad
  roles: [provider]
  starts: models
  duties:
    - id: "54"
      title: Appoint an EU representative for the model
      action: Give a written mandate to a representative in the EU before supplying the model there.
      source: Article 54

- when: systemic_model
  roles: [provider]
  starts: models
  duties:
    - id: "52.1"
      title: Notify the Commission
      action: >-
        Notify it within two weeks of knowing that the model meets, or will meet, the threshold.
      source: Article 52(1)
    - id: 55.1.a
      title: Evaluate the model
      action: Evaluate it by current methods, including adversarial testing.
      source: Article 55(1)(a)
    - id: 55.1.b
      title: Mitigate systemic risks
      action: Assess and reduce the risks that it may pose across the EU.
      source: Article 55(1)(b)
    - id: 55.1.c
      title: Report the model's serious incidents
      action: Track and document them, and report them to the AI Office without undue delay.
      source: Article 55(1)(c)
    - id: 55.1.d
      title: Secure the model
      action: Give the model and its infrastructure adequate cybersecurity.
      source: Article 55(1)(d)
