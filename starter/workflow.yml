# Checks the book on every pull request, and publishes it to GitHub Pages from the default branch.
# In the repository's settings, under Pages, set the source to "GitHub Actions".
name: fixbook

# No filter on paths, since a required check that never starts blocks a pull request for ever.
on:
  pull_request:
  push:
    branches: ["**"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    # A trigger cannot name the default branch, so pushes to the others stop here.
    if: github.event_name != 'push' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      # {setting}
      - name: Check
        uses: {action}
        with:
          command: check
          root: "{book}"
          strict: true
          # Once the site is live, add `against:` and its address, to catch pages that vanish.

      - name: Build
        run: fixbook build --root "{book}" --output "$RUNNER_TEMP/site"

      - uses: actions/upload-pages-artifact@v5
        if: github.event_name != 'pull_request'
        with:
          path: ${{ runner.temp }}/site
          include-hidden-files: true

  publish:
    if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deploy
