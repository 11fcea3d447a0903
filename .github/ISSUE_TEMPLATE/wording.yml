name: A word or a translation is wrong
description: Something on screen or in the manual is unclear, or badly translated.
body:
  - type: input
    id: language
    attributes:
      label: Language
    validations:
      required: true
  - type: textarea
    id: words
    attributes:
      label: What does it say, where, and what should it say?
    validations:
      required: true
