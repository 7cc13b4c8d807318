# The policy of the demo's class: see docs/policy.md and docs/review.md.
format: 1

rubric:
  # With a criterion, each mark is provisional until staff have marked it.
  # criteria:
  #   style: { points: 2, title: Style }
  items:
    near_miss: { points: +0.5, title: Nearly right }
    repeated: { points: -0.5, title: Repeats code that could be a function }
    debugging: { points: -0.25, title: Leaves debugging output in }
