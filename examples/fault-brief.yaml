# Every working day: queries a database, has a model summarise the faults, and posts the summary.
# It needs the connections in connections.yaml, the table in equipment.sql and a default model.
name: 故障简报
description: A model's summary of faulty equipment, posted to the duty desk.
category: 设备
inputs:
  unit: { label: Unit, default: B }
triggers:
  - schedule: 每个工作日早上8点半
timeout: 10m
steps:
  - id: faults
    skill: sql.query
    retries: 2
    with:
      connection: ops
      sql: select name, hours from equipment where unit = :unit and state = 'fault' order by name
      params: { unit: "{{ input.unit }}" }
  - id: brief
    when: steps.faults.output.count > 0
    skill: llm.generate
    retries: 2
    with:
      temperature: 0
      prompt: |
        These machines are faulty. Tell the duty officer in one sentence, naming each.
        {{ steps.faults.output.rows }}
  - id: post
    when: steps.brief.status == "succeeded"
    skill: http.request
    with:
      connection: desk
      method: POST
      url: /messages
      body:
        date: "{{ slot.date }}"
        faults: "{{ steps.faults.output.count }}"
        text: "{{ steps.brief.output.text }}"
