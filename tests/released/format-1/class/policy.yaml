due: 2031-03-04 23:59
timezone: UTC
late: { penalty: 10%, per: day, at_most: 50%, grace: 10 minutes }
extensions:
  s2: 2 days
overrides:
  s4: { adjust: 0.25, reason: One slip. }
  s5: { score: 2, reason: Shown in class. }
