- id: fixbook-check
  name: fixbook check
  description: Reports every fault in a fixbook book.
  entry: release/hook check
  args: [--strict]
  language: script
  # Removing or renaming any file can break a link, so the whole book is checked each time.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
