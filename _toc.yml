format: jb-book
root: chapters/index
parts:
  - caption: The text
    numbered: true
    chapters:
      - file: chapters/definition
      - file: chapters/lemma
      - file: chapters/property
      - file: chapters/monte-carlo
      - file: chapters/counterexample
      - file: chapters/theorem
      - file: chapters/permutations
      - file: chapters/maximiser
      - file: chapters/errata
  - caption: Beyond the text
    numbered: true
    chapters:
      - file: chapters/better-than-chance
      - file: chapters/predictability
      - file: chapters/your-data
      - file: chapters/audit
      - file: chapters/study
  - caption: Longer proofs
    numbered: true
    chapters:
      - file: chapters/melded
      - file: chapters/short-cuts
  - caption: En français
    chapters:
      - file: chapters/guide
      - file: chapters/tp
  - caption: Reference
    chapters:
      - file: chapters/figures
      - file: chapters/notation
      - file: chapters/statements
      - file: chapters/api
      - file: chapters/citing
      - file: chapters/bibliography
