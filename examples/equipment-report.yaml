# Turns a CSV into a report with a chart, with no model and no network. From the repository's root:
#   lingshu run examples/equipment-report.yaml
name: 设备日报
description: Counts equipment by state and lists what is faulty.
category: 设备
inputs:
  source: { label: The table to read, default: examples/equipment.csv }
triggers:
  - schedule: 每个工作日早上8点半
steps:
  - id: equipment
    skill: table.read
    with: { path: "{{ input.source }}" }
  - id: states
    skill: table.group
    with:
      rows: "{{ steps.equipment.output.rows }}"
      by: [state]
      summaries: [{ function: count, name: machines }]
  - id: faults
    skill: table.filter
    with:
      rows: "{{ steps.equipment.output.rows }}"
      where: [{ column: state, test: is, value: fault }]
  - id: report
    skill: report.write
    with:
      path: reports/equipment-{{ slot.date }}.html
      title: 设备日报 Equipment report, {{ slot.date }}
      sections:
        - text: "{{ steps.faults.output.count }} of {{ steps.equipment.output.count }} machines are faulty."
        - { heading: By state, rows: "{{ steps.states.output.rows }}", show: bar, label: state, values: [machines] }
        - { heading: Faults, rows: "{{ steps.faults.output.rows }}", columns: [asset, name, unit, hours] }
