prohibition:
  title: A prohibited practice
  euros: 35000000
  percent: 7
  source: Article 99(3)
  since: 2025-08-02
  standing: text
  lower_for:
    sme: &sme {source: Article 99(6), since: 2025-08-02, standing: text}
operator_duty:
  title: A duty under Article 16, 22, 23, 24, 25(2), 25(4), 26 or 50
  euros: 15000000
  percent: 3
  source: Article 99(4)
  since: 2025-08-02
  standing: text
  note: Articles 4, 27 and 86 are not listed, and are left to national penalties.
  lower_for:
    sme: *sme
    smc: &smc {source: Article 99(6a), since: 2026-07-27, standing: text}
misleading_answer:
  title: Wrong, incomplete or misleading answers to an authority
  euros: 7500000
  percent: 1
  source: Article 99(5)
  since: 2025-08-02
  standing: text
  lower_for: {sme: *sme, smc: *smc}
model_provider:
  title: A duty of the provider of a general-purpose model
  euros: 15000000
  percent: 3
  source: Article 101
  since: 2026-08-02
  standing: text
