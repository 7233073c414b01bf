# To publish, first set the source of Pages to "GitHub Actions" in the repository's settings.
name: Book

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

# On the whole workflow, or an older push whose checks are slower could publish after a newer one.
concurrency: ${{ github.workflow }}-${{ github.ref }}

jobs:
  check:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu's Chromium is a snap.
    container: python:3.11-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - name: Let git read the checkout, so that the book can record its commit
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
          retention-days: 30  # So that publishing can be run again, once Pages is enabled.

  publish:
    if: github.ref == 'refs/heads/main'
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
      - uses: actions/download-artifact@v8
        with:
          name: github-pages
      - name: Replace the branch that Binder and Colab open
        env:
          TOKEN: ${{ github.token }}
        run: |
          tar -xf artifact.tar ./notebooks
          cd notebooks
          rm ./*.zip
          git init --initial-branch notebooks
          git add .
          git -c user.name='github-actions[bot]' \
            -c user.email='github-actions[bot]@users.noreply.github.com' \
            commit -m "Publish the notebooks of $GITHUB_SHA"
          git push --force "https://x-access-token:$TOKEN@github.com/$GITHUB_REPOSITORY" notebooks
