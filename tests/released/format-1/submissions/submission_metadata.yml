submission_1:
  :submitters:
  - :sid: s1
  :created_at: 2031-03-05 10:00:00.000000000 Z
submission_2:
  :submitters:
  - :sid: s2
  :created_at: 2031-03-06 10:00:00.000000000 Z
submission_3:
  :submitters:
  - :sid: s3
  :created_at: 2031-03-04 10:00:00.000000000 Z
submission_4:
  :submitters:
  - :sid: s4
  :created_at: 2031-03-04 11:00:00.000000000 Z
submission_5:
  :submitters:
  - :sid: s5
  :created_at: 2031-03-04 12:00:00.000000000 Z
