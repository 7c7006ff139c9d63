title: Colorado AI Act (SB 24-205)
place: Colorado
force: repealed
version: "2027-01-02"
checked: 2027-01-02
standing: secondary
covers: Nobody.
note: >-
  It never took effect, and was repealed and replaced by SB 26-189 on May 14, 2026. Its duty of
  care, risk program and impact assessments are gone.
