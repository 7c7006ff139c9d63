# Ids are stored with people's answers: never rename one, or reuse it for another question.
# `X.exception` takes a system out of point X. The rest of the logic is in ai_act/position.py.
roles:
  provider:
    title: Provider
    help: >-
      You develop it, or have it developed, and supply it or put it into service under your own
      name. Building it for your own use makes you both provider and deployer, on our reading.
    source: Article 3(3)
  deployer:
    title: Deployer
    help: You use it under your own authority, other than privately.
    source: Article 3(4)
  importer:
    title: Importer
    help: You are in the EU, and market a system that bears the name of someone outside it.
    source: Article 3(6)
  distributor:
    title: Distributor
    help: You make it available in the EU, and are neither its provider nor its importer.
    source: Article 3(7)
  authorized_representative:
    title: Authorized representative
    help: You are in the EU, and hold a provider's written mandate.
    source: Article 3(5)
  product_manufacturer:
    title: Product manufacturer
    help: You ship it with a product that bears your name.
    source: Articles 2(1)(e) and 25(3)

screens:
  - id: scope
    title: Does the Act apply?
    questions:
      - id: ai_system
        text: Is it an AI system?
        help: >-
          An AI system works out from its input how to produce predictions, content, recommendations
          or decisions, with some autonomy. Software that only runs rules written by people is not
          one.
        source: Article 3(1); recital 12
      - id: eu_scope
        text: Is it supplied or used in the EU, or is its output used there?
        help: >-
          Where your organization is based makes no difference. Screening applicants for a job in
          the EU counts.
        source: Article 2(1)
      - id: gpai
        text: Do you also provide a general-purpose AI model?
        help: >-
          This means the model itself, able to do a wide range of tasks, and not a product built on
          someone else's. Commission guidance points to generative models trained with over 10^23
          operations, and to changes that use over a third of the original training compute.
        source: Articles 3(63) and 53
        standing: secondary
        finding: You provide a general-purpose AI model.
      - id: area.exclusions
        text: Might an exclusion apply?
        help: >-
          The exclusions cover military and national-security use, foreign authorities, pure
          research, work before release, private use at home, and free and open-source systems.
        source: Article 2

  - id: exclusions
    title: Exclusions
    questions:
      - id: "2.3"
        gate: area.exclusions
        text: Is it used only for military, defense or national-security purposes?
        help: Answer no if it has any other use as well.
        source: Article 2(3)
        finding: >-
          It is only for military, defense or national-security purposes, which the Act excludes.
      - id: "2.4"
        gate: area.exclusions
        text: >-
          Is it used only by a non-EU authority or an international body, in police or judicial
          cooperation with the EU, with adequate safeguards for people's rights?
        source: Article 2(4)
        finding: >-
          Its use by a foreign authority or international body in police or judicial cooperation is
          excluded.
      - id: "2.6"
        gate: area.exclusions
        text: Was it built, and is it used, solely for scientific research?
        source: Article 2(6)
        finding: It is solely for scientific research, which the Act excludes.
      - id: "2.8"
        gate: area.exclusions
        text: >-
          Is it still only in research, testing or development, with no testing in real-world
          conditions?
        help: A pilot on real applicants or customers is real-world testing, so answer no.
        source: Article 2(8)
        finding: >-
          Research, testing and development before release are excluded. Classify it again before
          any real-world test or use.
      - id: "2.10"
        gate: area.exclusions
        text: Are you an individual who uses it only for personal, non-professional purposes?
        source: Article 2(10)
        finding: Purely personal use carries no deployer's duties.
      - id: "2.12"
        gate: area.exclusions
        text: Is it released under a free and open-source license?
        help: >-
          This changes nothing for a system that is prohibited, high-risk or under a transparency
          duty.
        source: Article 2(12)
        finding: >-
          It is free and open-source, and neither prohibited, high-risk nor under Article 50, so the
          system is excluded.

  - id: areas
    title: What does it touch?
    questions:
      - id: area.employment
        text: Is it used in recruiting, or in managing people at work?
        help: >-
          This includes job ads, applications, promotion, dismissal, tasks and monitoring, for
          employees and the self-employed.
        source: Annex III, point 4
      - id: area.education
        text: Is it used in education or vocational training?
        source: Annex III, point 3
      - id: area.services
        text: Is it used for credit, insurance, public benefits or services, or emergency response?
        source: Annex III, point 5
      - id: area.biometrics
        text: Does it work on faces, voices, bodies or other biometric data, or infer emotions?
        help: Answer yes for any analysis of video or recorded interviews.
        source: Article 5(1)(e) to (h); Annex III, point 1
      - id: area.influence
        text: >-
          Could it steer people's behavior, play on a vulnerability, or rate people by their social
          behavior or personality?
        source: Article 5(1)(a) to (c)
      - id: area.policing
        text: Is it used to predict, detect, investigate or prosecute crime?
        source: Article 5(1)(d); Annex III, point 6
      - id: area.migration
        text: Is it used in migration, asylum or border control?
        source: Annex III, point 7
      - id: area.justice
        text: Is it used in courts, dispute resolution, elections or referendums?
        source: Annex III, point 8
      - id: area.safety
        text: >-
          Is it a physical product or medical device, a part of one, or a part of critical
          infrastructure?
        source: Article 6(1); Annex III, point 2
      - id: area.content
        text: Does it talk with people, or generate or alter text, images, audio or video?
        source: Articles 5(1)(ba), 5(1)(bb) and 50

  - id: uses
    title: What exactly does it do?
    questions:
      - id: 5.1.a
        gate: area.influence
        text: >-
          Does it use subliminal, manipulative or deceptive techniques that materially distort
          people's decisions, causing or reasonably likely to cause significant harm?
        help: Intent is not needed; the effect is enough.
        source: Article 5(1)(a)
        finding: It manipulates or deceives people in a way that risks significant harm.
      - id: 5.1.b
        gate: area.influence
        text: >-
          Does it exploit age, disability, or social or economic situation to distort behavior,
          causing or reasonably likely to cause significant harm?
        source: Article 5(1)(b)
        finding: It exploits people's vulnerability in a way that risks significant harm.
      - id: 5.1.ba
        gate: area.content
        text: Does it make or alter realistic intimate or sexual material of an identifiable person?
        help: >-
          As a supplier, answer yes if that is its purpose, or if it is foreseeable and reproducible
          and safeguards are inadequate. As a user, answer yes if you use it for that.
        source: Article 5(1)(ba)
        finding: It makes or alters realistic intimate material of an identifiable person.
      - id: 5.1.bb
        gate: area.content
        text: Does it make or alter child sexual abuse material?
        help: >-
          As a supplier, answer yes if that is its purpose, or if it is foreseeable and reproducible
          and safeguards are inadequate. As a user, answer yes if you use it for that.
        source: Article 5(1)(bb)
        finding: It makes or alters child sexual abuse material.
      - id: 5.1.c
        gate: area.influence
        text: >-
          Does it score people over time by their social behavior or personal traits, leading to
          worse treatment that is in an unrelated context, unjustified or disproportionate?
        help: This covers private organizations as well as public ones.
        source: Article 5(1)(c)
        finding: >-
          It is social scoring that leads to unrelated, unjustified or disproportionate treatment.
      - id: 5.1.d
        gate: area.policing
        text: >-
          Does it predict that a person will commit a crime, from profiling or personality alone?
        source: Article 5(1)(d)
        finding: It predicts offending from profiling or personality.
      - id: 5.1.e
        gate: area.biometrics
        text: >-
          Does it build or expand a face-recognition database by untargeted scraping of the internet
          or CCTV?
        source: Article 5(1)(e)
        finding: It builds a face-recognition database by untargeted scraping.
      - id: 5.1.f
        gate: area.biometrics
        text: Does it infer people's emotions at work or in education?
        help: >-
          Commission guidance counts job candidates as being at work. Physical states such as
          fatigue or pain are not emotions.
        source: Article 5(1)(f)
        finding: It infers emotions at work or in education.
      - id: 5.1.g
        gate: area.biometrics
        text: >-
          Does it use biometric data to infer race, political opinion, union membership, religious
          or philosophical belief, sex life or sexual orientation?
        source: Article 5(1)(g)
        finding: It infers sensitive traits from biometric data.
      - id: 5.1.h
        gate: area.biometrics
        text: >-
          Does it identify people remotely, in real time and in public places, for law enforcement?
        source: Article 5(1)(h)
        finding: >-
          It is real-time remote biometric identification in public places for law enforcement.
      - id: I.A
        gate: area.safety
        text: >-
          Is it one of these products, or a safety component of one, and must the product be
          assessed by a third party?
        help: >-
          Toys, recreational craft, lifts, equipment for explosive atmospheres, radio equipment,
          pressure equipment, cableways, personal protective equipment, gas appliances, medical
          devices and in vitro diagnostics.
        source: Article 6(1); Annex I, Section A
        finding: >-
          It is, or is a safety component of, a Section A product that needs third-party assessment.
      - id: I.B
        gate: area.safety
        text: >-
          Is it one of these transport or machinery products, or a safety component of one, and must
          the product be assessed by a third party?
        help: >-
          Aviation security, two- and three-wheelers and quadricycles, farm and forestry vehicles,
          marine equipment, rail, motor vehicles and their safety systems, unmanned aircraft, and
          machinery.
        source: Article 6(1); Annex I, Section B
        finding: >-
          It is, or is a safety component of, a Section B product that needs third-party assessment.
      - id: III.1.a
        gate: area.biometrics
        text: Does it identify people remotely from biometric data?
        source: Annex III, point 1(a)
        finding: It identifies people from biometric data.
      - id: III.1.b
        gate: area.biometrics
        text: Does it use biometric data to sort people by inferred sensitive or protected traits?
        source: Annex III, point 1(b)
        finding: It sorts people by sensitive traits inferred from biometric data.
      - id: III.1.c
        gate: area.biometrics
        text: Does it recognize emotions or intentions from biometric data, in any setting?
        help: Physical states such as fatigue or pain are not emotions.
        source: Annex III, point 1(c)
        finding: It recognizes emotions.
      - id: III.2
        gate: area.safety
        text: >-
          Is it a safety component in critical digital infrastructure, road traffic, or the supply
          of water, gas, heat or electricity?
        source: Annex III, point 2
        finding: It is a safety component of critical infrastructure.
      - id: III.3.a
        gate: area.education
        text: Does it determine access, admission or assignment to education or vocational training?
        source: Annex III, point 3(a)
        finding: It is used for admission or assignment to education or training.
      - id: III.3.b
        gate: area.education
        text: Does it evaluate learning outcomes?
        source: Annex III, point 3(b)
        finding: It evaluates learning outcomes.
      - id: III.3.c
        gate: area.education
        text: Does it assess the level of education that a person will get?
        source: Annex III, point 3(c)
        finding: It assesses the level of education that a person will get.
      - id: III.3.d
        gate: area.education
        text: Does it watch for forbidden conduct during tests?
        source: Annex III, point 3(d)
        finding: It detects forbidden conduct in tests.
      - id: III.4.a
        gate: area.employment
        text: Is it used to recruit or select people?
        help: >-
          This includes targeting job ads, filtering applications and evaluating candidates. Draft
          Commission guidelines say that it counts even if a person makes the final decision, and
          that a tool which only checks an ad's wording does not.
        source: Annex III, point 4(a)
        finding: It is used to recruit or select people.
      - id: III.4.b
        gate: area.employment
        text: >-
          Is it used for decisions on work terms, promotion or termination, to allocate tasks by
          behavior or traits, or to monitor or evaluate workers?
        source: Annex III, point 4(b)
        finding: It is used to make decisions about, assign, monitor or evaluate workers.
      - id: III.5.a
        gate: area.services
        text: >-
          Is it used by or for an authority to decide eligibility for essential public benefits or
          services, or to grant, reduce or reclaim them?
        source: Annex III, point 5(a)
        finding: It is used in decisions on essential public benefits or services.
      - id: III.5.b
        gate: area.services
        text: Does it evaluate individuals' creditworthiness or give them a credit score?
        source: Annex III, point 5(b)
        finding: It evaluates individuals' creditworthiness.
      - id: III.5.c
        gate: area.services
        text: Does it assess risk or set prices for individuals in life or health insurance?
        source: Annex III, point 5(c)
        finding: It assesses or prices individuals for life or health insurance.
      - id: III.5.d
        gate: area.services
        text: >-
          Does it classify emergency calls, dispatch emergency services or triage emergency
          patients?
        source: Annex III, point 5(d)
        finding: It is used in emergency calls, dispatch or triage.
      - id: III.6.a
        gate: area.policing
        text: >-
          Does it assess, by or for law enforcement, a person's risk of becoming a victim of crime?
        source: Annex III, point 6(a)
        finding: It assesses the risk of becoming a victim of crime.
      - id: III.6.b
        gate: area.policing
        text: Is it a polygraph or similar tool, used by or for law enforcement?
        source: Annex III, point 6(b)
        finding: It is a polygraph or similar tool in law enforcement.
      - id: III.6.c
        gate: area.policing
        text: Does it evaluate, by or for law enforcement, how reliable evidence is?
        source: Annex III, point 6(c)
        finding: It evaluates the reliability of evidence.
      - id: III.6.d
        gate: area.policing
        text: >-
          Does it assess, by or for law enforcement, a person's risk of offending or reoffending, or
          their personality or criminal past?
        source: Annex III, point 6(d)
        finding: It assesses the risk of offending, or personality or criminal past.
      - id: III.6.e
        gate: area.policing
        text: Does it profile people in detecting, investigating or prosecuting crime?
        source: Annex III, point 6(e)
        finding: It profiles people in criminal matters.
      - id: III.7.a
        gate: area.migration
        text: Is it a polygraph or similar tool, used by or for migration authorities?
        source: Annex III, point 7(a)
        finding: It is a polygraph or similar tool in migration control.
      - id: III.7.b
        gate: area.migration
        text: >-
          Does it assess, by or for the authorities, the security, irregular-migration or health
          risk of someone entering?
        source: Annex III, point 7(b)
        finding: It assesses the risk posed by someone entering a member state.
      - id: III.7.c
        gate: area.migration
        text: >-
          Does it help the authorities examine asylum, visa or residence applications, or complaints
          about them?
        source: Annex III, point 7(c)
        finding: It helps examine asylum, visa or residence applications.
      - id: III.7.d
        gate: area.migration
        text: Does it detect or identify people for migration, asylum or border authorities?
        source: Annex III, point 7(d)
        finding: It detects or identifies people in migration or border control.
      - id: III.8.a
        gate: area.justice
        text: >-
          Does it help a court, or a body that resolves disputes, research and apply facts and law?
        source: Annex III, point 8(a)
        finding: It helps a court or dispute body research and apply facts and law.
      - id: III.8.b
        gate: area.justice
        text: Is it meant to influence an election, a referendum or how people vote?
        source: Annex III, point 8(b)
        finding: It is meant to influence voting.
      - id: "50.1"
        gate: area.content
        text: Does it interact directly with people, as a chatbot or voice agent does?
        source: Article 50(1)
        finding: It interacts directly with people.
      - id: "50.2"
        gate: area.content
        text: Does it generate synthetic audio, images, video or text?
        source: Article 50(2)
        finding: It generates synthetic content.
      - id: "50.3"
        gate: area.biometrics
        text: Are people exposed to emotion recognition, or to any sorting by biometric data?
        source: Article 50(3)
        finding: People are exposed to emotion recognition or biometric categorization.
      - id: "50.4"
        gate: area.content
        text: >-
          Is it used to make deep fakes: images, audio or video that would pass for real people,
          places or events?
        help: Evident art, satire and fiction still count, with a lighter disclosure.
        source: Article 50(4)
        finding: It is used to make deep fakes.
      - id: 50.4.text
        gate: area.content
        text: Is its text published to inform the public on matters of public interest?
        source: Article 50(4)
        finding: Its text is published to inform the public.

  - id: exceptions
    title: Exceptions
    questions:
      - id: 5.1.ba.exception
        text: >-
          Has each person shown given explicit consent, or do the edits neither expose more nor
          change the activity shown?
        source: Article 5(1)(ba) and 5(1b)
        finding: >-
          The person has explicitly consented, or the edit adds nothing intimate, so the prohibition
          does not apply.
      - id: 5.1.bb.exception
        text: Does a “without right” defense in national law cover this use?
        help: Answer yes only on the advice of counsel.
        source: Article 5(1)(bb)
        finding: A defense in national law covers the use, so the prohibition does not apply.
      - id: 5.1.d.exception
        text: >-
          Does it only support a human assessment that already rests on objective, verifiable facts
          directly tied to a crime?
        source: Article 5(1)(d)
        finding: >-
          It only supports a human assessment based on objective facts, so the prohibition does not
          apply.
      - id: 5.1.f.exception
        text: Does it infer emotions only for medical or safety reasons?
        source: Article 5(1)(f)
        finding: It does so for medical or safety reasons, so the prohibition does not apply.
      - id: 5.1.g.exception
        text: >-
          Does it only label or filter lawfully obtained biometric data sets, or categorize
          biometric data in law enforcement?
        source: Article 5(1)(g)
        finding: >-
          It only labels or filters lawful data sets, or categorizes data in law enforcement, so the
          prohibition does not apply.
      - id: 5.1.h.exception
        text: >-
          Is it strictly necessary for one of the three permitted aims, with every safeguard in
          place?
        help: >-
          The aims are finding victims of abduction, trafficking or sexual exploitation, or missing
          people; averting an imminent threat to life or a terrorist attack; and finding a suspect
          of an Annex II crime whose maximum sentence is at least four years. The safeguards are a
          national law, an impact assessment, registration and prior authorization, requested within
          24 hours in an emergency.
        source: Article 5(1)(h) and 5(2) to (5)
        finding: >-
          It serves a permitted aim with the required safeguards, so the prohibition does not apply.
      - id: 6.1a
        text: >-
          Is it only a component for non-safety assistance, optimization, efficiency, automation,
          convenience or quality control, whose failure would not endanger health or safety?
        source: Article 6(1a) and (1b)
        finding: It has no safety function, so Annex I does not make it high-risk.
      - id: 6.1c
        text: >-
          Is the third-party assessment required only for risks other than health and safety, such
          as radio interference?
        source: Article 6(1c)
        finding: >-
          The third-party assessment concerns other risks, so Annex I does not make it high-risk.
      - id: III.1.a.exception
        text: Does it only verify that a person is who they claim to be?
        source: Annex III, point 1(a)
        finding: It only verifies a claimed identity, which that point leaves out.
      - id: III.2.exception
        text: Is it used only for cybersecurity?
        source: Annex III, point 2; recital 55
        finding: It is only for cybersecurity, which that point leaves out.
      - id: III.5.b.exception
        text: Is it used only to detect financial fraud?
        source: Annex III, point 5(b)
        finding: It only detects financial fraud, which that point leaves out.
      - id: III.7.d.exception
        text: Does it only verify travel documents?
        source: Annex III, point 7(d)
        finding: It only verifies travel documents, which that point leaves out.
      - id: III.8.a.exception
        text: Does it do only administrative tasks that do not affect individual cases?
        source: Annex III, point 8(a); recital 61
        finding: It does only administrative tasks, which that point leaves out.
      - id: III.8.b.exception
        text: >-
          Is it only a back-office campaign tool, whose output voters are not directly exposed to?
        source: Annex III, point 8(b)
        finding: People are not directly exposed to its output, which that point leaves out.
      - id: 50.1.exception
        text: >-
          Is it obvious to a reasonably observant person that they are dealing with an AI, or does
          the law authorize it for fighting crime?
        help: The crime exception does not cover systems that the public uses to report a crime.
        source: Article 50(1)
        finding: The AI is obvious, or authorized for fighting crime, so no notice is owed.
      - id: 50.2.exception
        text: >-
          Does it only help with standard editing or leave the input substantially unchanged, or
          does the law authorize it for fighting crime?
        source: Article 50(2)
        finding: >-
          It only assists editing, or is authorized for fighting crime, so no marking is owed.
      - id: 50.3.exception
        text: >-
          Does the law permit this biometric use for detecting, preventing or investigating crime?
        source: Article 50(3)
        finding: The law permits it for fighting crime, so no notice is owed.
      - id: 50.4.exception
        text: Does the law authorize these deep fakes for fighting crime?
        source: Article 50(4)
        finding: The law authorizes it for fighting crime, so no disclosure is owed.
      - id: 50.4.text.exception
        text: >-
          Does a person review the text, with someone holding editorial responsibility, or does the
          law authorize it for fighting crime?
        source: Article 50(4)
        finding: >-
          The text is under human editorial control, or authorized for fighting crime, so no
          disclosure is owed.

  - id: derogation
    title: How much does it affect decisions?
    questions:
      - id: profiling
        text: Does it profile people?
        help: >-
          Profiling is any automated use of personal data to evaluate someone, such as their
          performance, reliability, interests or behavior. Scoring or ranking people from their data
          is profiling.
        source: Articles 6(3) and 3(52)
        finding: It profiles people, so the exception for narrow tasks cannot apply.
      - id: 6.3.a
        text: Does it do only a narrow procedural task?
        help: >-
          Draft Commission guidelines accept scheduling interviews and parsing résumés into a
          database, but not scoring or ranking.
        source: Article 6(3)(a)
        finding: It does only a narrow procedural task.
      - id: 6.3.b
        text: Does it only improve the result of work that a person has finished?
        help: An example is polishing the wording of a completed review.
        source: Article 6(3)(b)
        finding: It only improves finished human work.
      - id: 6.3.c
        text: >-
          Does it only detect patterns or deviations in past decisions, without replacing or
          influencing them unless a person properly reviews it?
        source: Article 6(3)(c)
        finding: It only detects patterns in past decisions.
      - id: 6.3.d
        text: Does it do only a preparatory task for an assessment?
        help: An example is pointing a caseworker to the relevant rules.
        source: Article 6(3)(d)
        finding: It does only a preparatory task.
      - id: significant_risk
        text: >-
          Could it still pose a significant risk to health, safety or fundamental rights, such as by
          materially influencing a decision?
        source: Article 6(3)
        finding: >-
          It could still pose a significant risk, so the exception for narrow tasks does not apply.

  - id: organization
    title: Your organization and this system
    questions:
      - id: 25.1.a
        text: Do you put your own name or trademark on it?
        source: Article 25(1)(a)
        finding: You put your name on a high-risk system, which makes you its provider.
      - id: 25.1.b
        text: Have you substantially modified it?
        help: >-
          This means a change that its provider did not plan for, and that affects its conformity or
          its purpose.
        source: Articles 25(1)(b) and 3(23)
        finding: You substantially modified a high-risk system, which makes you its provider.
      - id: 25.1.c
        text: Did you turn it to this use, when its provider meant it for something else?
        help: Using a general chatbot to rank applicants is an example.
        source: Article 25(1)(c)
        finding: You turned a system to a high-risk use, which makes you its provider.
      - id: "25.3"
        text: Is it supplied with your product, or put into service, under your name or trademark?
        source: Article 25(3)
        finding: It is a safety component sold under your name, which makes you its provider.
      - id: public_body
        text: Are you a public authority or a body governed by public law, or acting for one?
        source: Articles 26(8) and 27(1)
      - id: public_service
        text: Are you a private organization that provides public services?
        help: >-
          Education, health care, social services and housing are examples. An ordinary private
          employer answers no.
        source: Article 27(1); recital 96
        standing: secondary
      - id: workplace
        text: Will it be used in a workplace, in a way that affects workers?
        source: Article 26(7)
      - id: "26.10"
        text: Is it used to identify people after the fact, in a criminal investigation?
        source: Article 26(10)
      - id: outside_eu
        text: Is your organization established outside the EU?
        source: Articles 22 and 54
      - id: 4a
        text: >-
          Do you process sensitive personal data, such as race, religion or health, to detect or
          correct bias in it?
        help: A bias audit by race or ethnicity does.
        source: Article 4a
      - id: "51"
        text: >-
          Was the model trained with more than 10^25 operations, or has the Commission designated it
          as a systemic risk?
        source: Article 51
        finding: The model has, or is presumed to have, systemic risk.
      - id: "53.2"
        text: >-
          Is the model under a free and open-source license, with its weights, architecture and
          usage information public?
        source: Article 53(2)
      - id: "111.2"
        text: >-
          Is it on the market or in service, for this purpose, before the high-risk duties start?
        help: >-
          They start on December 2, 2027 for the uses in Annex III, and on August 2, 2028 for
          products.
        source: Article 111(2)
      - id: "111.3"
        text: Was the model on the market before August 2, 2025?
        source: Article 111(3)
      - id: "111.4"
        text: Was the generator on the market before August 2, 2026?
        source: Article 111(4)

  - id: older_systems
    title: Systems already in use
    questions:
      - id: 111.2.changed
        text: >-
          Has its design changed significantly since the high-risk duties started, or do you expect
          that it will?
        help: >-
          If it is retrained or redesigned from time to time, or you do not control its updates, the
          careful answer is yes.
        source: Article 111(2)
        standing: reading
      - id: 111.2.public
        text: Is it meant to be used by public authorities?
        source: Article 111(2)
      - id: "111.1"
        text: >-
          Is it a component of one of the EU's large-scale IT systems, on the market before August
          2, 2027?
        help: Examples are the Schengen and visa information systems.
        source: Article 111(1); Annex X
