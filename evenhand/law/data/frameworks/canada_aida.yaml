title: Canada's Artificial Intelligence and Data Act (Bill C-27)
place: Canada
force: never_enacted
version: "2027-01-02"
checked: 2027-01-02
standing: secondary
covers: Nobody.
note: >-
  The bill died on January 6, 2025, and never became law. Bill C-36 of June 15, 2026 is a privacy
  bill with transparency for automated decisions; its passage is unconfirmed.
