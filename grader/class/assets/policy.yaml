# What counts for this class besides the tests. Take the # off what you need, then run
# `cgrade report` on this folder: nothing is graded again, and no regrade changes this file.
format: 1

# due: 2031-03-04 23:59
# timezone: America/New_York  # by default this machine's

# late:
#   penalty: 10%              # of the maximum; or points, such as 1.5
#   per: day                  # for each one begun; leave it out to charge once
#   at_most: 50%
#   grace: 10 minutes

# attempts: latest            # or latest_on_time, or best

# extensions:
#   s01: 2031-03-07 12:00
#   s02: 2 days
#   s03: waived

# overrides:                  # the student is shown the reason
#   s04: { score: 8, reason: Regraded by hand. }
#   s05: { adjust: -1, reason: Uses a global variable. }

# rubric:                     # what staff give by hand, in `cgrade review`
#   criteria:                 # marked for everyone, and added to the maximum
#     style: { points: 2, title: Style }
#   items:
#     copied_code: { points: -0.5, title: Repeats code that could be a function }
#     near_miss: { points: +1, title: Nearly right }
