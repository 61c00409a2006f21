# Builds a wheel and an archive for each system when a version tag is pushed, and drafts a release with them.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  pack:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      # Otherwise Windows would need Visual C++'s libraries to start it.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - name: See that installers will find this release
        run: |
          for line in "version = \"${GITHUB_REF_NAME#v}\"" "repository = \"$GITHUB_SERVER_URL/$GITHUB_REPOSITORY\""; do
            grep -qxF "$line" Cargo.toml || { echo "::error file=Cargo.toml::Cargo.toml must have: $line"; exit 1; }
          done

      - name: Install the tools
        run: |
          rustup target add "$TARGET"
          if [ "$RUNNER_OS" = Linux ]; then
            python3 -m venv "$RUNNER_TEMP/tools"
            "$RUNNER_TEMP/tools/bin/pip" install maturin==1.17.1 ziglang==0.17.1
            echo "$RUNNER_TEMP/tools/bin" >> "$GITHUB_PATH"
          else
            pipx install maturin==1.17.1
          fi

      - name: Pack
        run: |
          options=(--release --strip --target "$TARGET")
          # A static binary starts on old and on musl-based images alike, so one wheel is for both.
          # Zig links it, because a build would spend a tenth of its time in musl's own memcpy.
          if [ "$RUNNER_OS" = Linux ]; then options+=(--zig --compatibility manylinux2014 musllinux_1_1); fi
          if [ "$TARGET" = x86_64-unknown-linux-musl ]; then
            # Without this, Zig gives the binary a fixed address.
            options+=(-- -C link-arg=-pie)
          fi
          release/pack "$TARGET" dist "${options[@]}"

      - name: Try it on the example book
        run: |
          tar -xzf dist/*.tar.gz
          fixbook=$(echo fixbook-v*/fixbook*)
          if [ "$RUNNER_OS" = Linux ]; then file "$fixbook" | grep -E 'static(ally|-pie) linked'; fi
          "$fixbook" build --strict
          "$fixbook" lookup 'WARNING: There was an error initializing an OpenFabrics device.'
          pipx run --spec dist/*.whl fixbook check --strict

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    needs: pack
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true

      - name: List the checksums
        run: sha256sum fixbook-* > SHA256SUMS

      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes fixbook-* SHA256SUMS
