# Scenarios with results from the Act's text or the Commission's guidelines (`basis`).
# HG: draft high-risk guidelines of May 19, 2026. PG: prohibited-practices guidelines, C(2025) 5052.
# Each is an AI system in the EU, run by its provider and deployer on January 2, 2027, unless it
# says otherwise. Every question not under `facts` is answered no. `owes` and `spared` are articles.
- {name: hiring video reads candidates' feelings, facts: [5.1.f, III.4.a], tier: prohibited, cites: 5.1.f, basis: PG 254}
- {name: webcam watches agents for anger, facts: [5.1.f], tier: prohibited, cites: 5.1.f, basis: PG 254}
- {name: benefits fraud score from a spouse's origin, facts: [5.1.c, III.5.a], tier: prohibited, cites: 5.1.c, basis: PG 166}
- {name: terrorism predicted from demographics alone, facts: [5.1.d], tier: prohibited, cites: 5.1.d, basis: PG 199-202}
- {name: web crawler collects every face, facts: [5.1.e], tier: prohibited, cites: 5.1.e, basis: text}
- {name: ads guess orientation from pictures, facts: [5.1.g], tier: prohibited, cites: 5.1.g, basis: PG}
- {name: app strips real people in photos, facts: [5.1.ba, "50.2"], tier: prohibited, cites: 5.1.ba, basis: text}
- name: résumés ranked for a recruiter who decides
  facts: [III.4.a, profiling]
  tier: high
  cites: III.4.a
  owes: ["9", "10", "11", "26", "43", "49", "86"]
  spared: ["27", "50"]
  basis: HG 3.4.2 and 70
- {name: vacancies advertised by user profile, facts: [III.4.a, profiling], tier: high, cites: profiling, basis: HG 250}
- {name: outlier hires flagged and recruiters rated, facts: [III.4.a, 6.3.c, profiling], tier: high, cites: profiling, basis: HG 112}
- {name: rota driven by conduct and output, facts: [III.4.b, profiling], tier: high, cites: III.4.b, basis: HG 3.4.3}
- {name: consumer loan scoring, facts: [III.5.b, profiling], tier: high, cites: III.5.b, owes: ["27"], basis: HG 3.5}
- {name: life insurance underwriting, facts: [III.5.c, profiling], tier: high, cites: III.5.c, owes: ["27"], basis: HG 3.5}
- {name: callers' mood read from their voices, facts: [III.1.c], tier: high, cites: III.1.c, owes: ["26", "50"], basis: HG 3.1}
- {name: gaze tracking in exams, facts: [III.3.d], tier: high, cites: III.3.d, spared: ["50"], basis: PG 255}
- name: a public waterworks guards its pressure
  facts: [III.2, public_body]
  tier: high
  cites: III.2
  owes: ["49"]
  spared: ["27", "86"]
  basis: recital 55
- {name: diagnostic device with a notified body, facts: [I.A], tier: high, cites: I.A, owes: ["9", "43"], spared: ["27", "49", "86"], basis: text}
- {name: type-approved emergency braking, facts: [I.B], tier: high, cites: sector_law, spared: ["4", "9", "26", "43"], basis: text}
- {name: chatbot turned to ranking applicants, roles: [deployer], facts: [III.4.a, 25.1.c], tier: high, cites: 25.1.c, owes: ["9", "11", "26"], basis: text}
- {name: résumés indexed without scores, facts: [III.4.a, 6.3.a], tier: minimal, derogated: true, cites: 6.3.a, basis: HG 3.4.2}
- {name: interview slots booked, facts: [III.4.a, 6.3.a], tier: minimal, derogated: true, cites: 6.3.a, basis: HG 3.4.2}
- {name: finished reviews copy-edited, facts: [III.4.b, 6.3.b], tier: minimal, derogated: true, cites: 6.3.b, basis: HG 3.4.3}
- {name: anonymous past hires checked for bias, facts: [III.4.a, 6.3.c], tier: minimal, derogated: true, cites: 6.3.c, basis: HG 3.4.2}
- {name: caseworker shown the relevant rules, facts: [III.5.a, 6.3.d], tier: minimal, derogated: true, cites: 6.3.d, basis: HG 108}
- {name: shop's help bot writes its own replies, facts: ["50.1", "50.2"], tier: limited, cites: "50.2", owes: ["50"], spared: ["9"], basis: text}
- {name: lifelike fake of a celebrity in an ad, roles: [deployer], facts: ["50.4"], tier: limited, cites: "50.4", owes: ["50"], basis: text}
- {name: stolen cards spotted, facts: [III.5.b, III.5.b.exception], tier: minimal, cites: III.5.b.exception, basis: recital 58}
- {name: phone opens to its owner's face, facts: [III.1.a, III.1.a.exception], tier: minimal, cites: III.1.a.exception, basis: recital 15}
- {name: job ads checked for exclusionary words, facts: [], tier: minimal, cites: nothing_listed, basis: HG 3.4.2}
- {name: drowsy driver warning outside any regulated product, facts: [], tier: minimal, cites: nothing_listed, basis: recital 18}
- {name: knockout questions written by people, given: [eu_scope], facts: [III.4.a], tier: out_of_scope, cites: not_ai, basis: recital 12}
- {name: for the armed forces only, facts: ["2.3", III.1.a], tier: out_of_scope, cites: "2.3", basis: text}
