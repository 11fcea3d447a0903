name: Something went wrong
description: A hit got no card or the wrong result, or the module showed an error.
labels: [bug]
body:
  - type: textarea
    id: happened
    attributes:
      label: What happened?
      description: Say what you pressed, what you saw and what you expected. A picture of the card helps.
    validations:
      required: true
  - type: textarea
    id: self-check
    attributes:
      label: The self-check's report
      description: >-
        As the GM, run the **Self-check** macro from the compendium **Hit Locations: Macros**, press **Copy** and paste
        the report here. It lists your versions and active modules, and leaves out users' names. If it does not run,
        give your versions of Foundry, the game system and Hit Locations.
      render: text
    validations:
      required: true
  - type: input
    id: language
    attributes:
      label: Which language does your group use in Foundry?
  - type: textarea
    id: console
    attributes:
      label: Errors in the browser's console
      description: Press F12, open **Console** and paste any red lines. Take out your server's address first.
      render: text
