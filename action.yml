name: fixbook
description: Installs this release of fixbook, and checks a book, builds its site, or looks up a log.

inputs:
  command:
    description: "`check`, `build` or `lookup`. Without one, fixbook is only put on the path."
  root:
    description: The book's folder.
  strict:
    description: "For `check` and `build`: `true` fails on warnings too."
  against:
    description: "For `check`: the published site, whose addresses must not be lost."
  output:
    description: "For `build`: where to write the site."
  site:
    description: "For `lookup`: published books to ask, one on each line."
  file:
    description: "For `lookup`: logs, folders or archives, one on each line."
  sha256:
    description: The checksum that the release's archive must have on this runner's system.

outputs:
  matched:
    description: "After `lookup`: `true` if a known problem was found, else `false`."
    value: ${{ steps.run.outputs.matched }}

# Other actions are named by commit, since a repository may refuse any that are not.
# Inputs reach the scripts only as variables, so that none is ever read as code.
runs:
  using: composite
  steps:
    - name: Download the release
      id: download
      shell: bash
      env:
        SHA256: ${{ inputs.sha256 }}
      run: |
        folder=$RUNNER_TEMP/fixbook/bin
        echo "$folder" >> "$GITHUB_PATH"
        status=0
        "$GITHUB_ACTION_PATH/release/download" "$folder" "$SHA256" || status=$?
        # Status 3 means that there is no release for this system.
        if [ "$status" != 3 ]; then exit "$status"; fi
        sources=$(cd "$GITHUB_ACTION_PATH" && find . -name .git -prune -o -type f -exec cksum {} + | sort | git hash-object --stdin)
        echo "sources=$sources" >> "$GITHUB_OUTPUT"

    - uses: actions/cache/restore@cdf6c1fa76f9f475f3d7449005a359c84ca0f306 # v5.0.3
      id: cache
      if: steps.download.outputs.sources
      with:
        path: ${{ runner.temp }}/fixbook/bin
        key: fixbook-${{ runner.os }}-${{ runner.arch }}-${{ steps.download.outputs.sources }}

    - name: Build from source
      if: steps.download.outputs.sources && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/release/compile" "$RUNNER_TEMP/fixbook"

    # At once, because a job that fails later would save nothing.
    - uses: actions/cache/save@cdf6c1fa76f9f475f3d7449005a359c84ca0f306 # v5.0.3
      if: steps.download.outputs.sources && steps.cache.outputs.cache-hit != 'true'
      with:
        path: ${{ runner.temp }}/fixbook/bin
        key: ${{ steps.cache.outputs.cache-primary-key }}

    - name: Run fixbook
      id: run
      if: inputs.command
      shell: bash
      env:
        COMMAND: ${{ inputs.command }}
        ROOT: ${{ inputs.root }}
        STRICT: ${{ inputs.strict }}
        AGAINST: ${{ inputs.against }}
        OUTPUT: ${{ inputs.output }}
        SITE: ${{ inputs.site }}
        FILE: ${{ inputs.file }}
      run: |
        "$GITHUB_ACTION_PATH/release/run-action"
