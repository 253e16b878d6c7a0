# On a version tag: test on Windows, build the installer, and draft a release. This workflow has never been run.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    runs-on: windows-latest
    env:
      QT_QPA_PLATFORM: offscreen
      QT_QPA_FONTDIR: C:\Windows\Fonts
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install --require-hashes -r packaging/pins/requirements.txt
      - run: pip install -e ".[test,packaging]"
      - run: pytest -n auto

  build:
    needs: test
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: apt-get update && apt-get install -y --no-install-recommends nsis 7zip gcc-mingw-w64-x86-64-win32 gh
      - run: pip install -e ".[packaging]"
      - name: Check that the tag names this version
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import editor; print(editor.__version__)')"
      - run: python packaging/build_installer.py
      - run: gh release create "$GITHUB_REF_NAME" dist/Ricochet-* --draft --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
