# Works out each unit's share of working equipment, and mails it as a Word report and a workbook.
# It needs the connection `mail`.
name: 每周完好率
description: The readiness rate of each unit, worst first.
category: 设备
inputs:
  source: { label: The table to read, default: examples/equipment.csv }
triggers:
  - schedule: 每周一上午9点
steps:
  - id: equipment
    skill: table.read
    with: { path: "{{ input.source }}" }
  - id: rates
    skill: table.group
    with:
      rows: "{{ steps.equipment.output.rows }}"
      by: [unit]
      summaries:
        - { function: count, name: machines }
        - { function: share, name: ready %, decimals: 1, where: [{ column: state, test: is, value: ok }] }
  - id: ranked
    skill: table.sort
    with:
      rows: "{{ steps.rates.output.rows }}"
      by: [{ column: ready %, order: ascending }]
  - id: workbook
    skill: table.write
    with: { path: "reports/readiness-{{ slot.date }}.xlsx", rows: "{{ steps.ranked.output.rows }}" }
  - id: report
    skill: report.write
    with:
      path: reports/readiness-{{ slot.date }}.docx
      title: 每周完好率 Readiness, {{ slot.date }}
      sections:
        - { rows: "{{ steps.ranked.output.rows }}", show: bar, label: unit, values: [ready %] }
        - { rows: "{{ steps.ranked.output.rows }}" }
  - id: send
    skill: notify.send
    retries: 3
    with:
      connection: mail
      title: 每周完好率 {{ slot.date }}
      message: "Lowest: unit {{ steps.ranked.output.rows[0].unit }}, at {{ steps.ranked.output.rows[0]['ready %'] }}%."
      attachments: ["{{ steps.report.output.path }}", "{{ steps.workbook.output.path }}"]
