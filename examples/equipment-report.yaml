# Turns a CSV into a Markdown report, with no model and no network. From the repository's root:
#   lingshu run examples/equipment-report.yaml
name: 设备日报
description: Counts equipment by state and lists what is faulty.
category: 设备
inputs:
  source: { label: The CSV to read, default: examples/equipment.csv }
steps:
  - id: equipment
    skill: table.read
    with: { path: "{{ input.source }}" }
  - id: faults
    skill: data.set
    with:
      value: "{{ steps.equipment.output.rows | selectattr('state', 'eq', 'fault') | list }}"
  - id: report
    skill: file.write
    with:
      path: reports/equipment-{{ slot.date }}.md
      content: |
        # 设备日报 Equipment report, {{ slot.date }}

        {{ steps.faults.output | length }} of {{ steps.equipment.output.count }} machines are faulty.

        | Asset | Name | Unit | Hours |
        |---|---|---|---|
        {% for row in steps.faults.output -%}
        | {{ row.asset }} | {{ row.name }} | {{ row.unit }} | {{ row.hours }} |
        {% endfor -%}
