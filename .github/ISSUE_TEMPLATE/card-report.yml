name: Report from a card
description: Tell us what clover-selftest found on your Radeon, whether it passed or not.
title: "Card report: "
labels: [card report]
body:
  - type: input
    id: card
    attributes:
      label: The card
      description: Its line from `lspci -nn | grep -E 'VGA|Display'`.
    validations:
      required: true
  - type: textarea
    id: report
    attributes:
      label: The report
      description: >-
        Save your work, run `clover-selftest`, and paste `clover-selftest.txt`.
        If the machine hung, send the file as it is: its last line names the step.
      render: text
    validations:
      required: true
  - type: textarea
    id: log
    attributes:
      label: Linux's log
      description: >-
        If a step failed or hung, the end of `sudo dmesg | grep radeon`. After a
        restart, use `sudo journalctl -k -b -1 | grep radeon`.
      render: text
