name: «Weekly work briefing¦每周工作简报»
category: «Briefings¦简报»
tags: [«database¦数据库», «weekly report¦周报», «model¦大模型»]
description:
  en: |-
    Every Monday, counts each unit's work orders opened and closed in the last seven days and those still open, and writes a Word briefing. The default model writes the commentary; the figures and the table come from the query alone.
    Bind: a database with a table or view work_orders(unit, opened_at, closed_at). closed_at is null while an order is open.
  zh: |-
    每周一统计各单位最近七天新增、办结和仍在办的工单，生成 Word 简报。情况分析由默认模型撰写，数字和表格只来自查询结果。
    需要绑定：一个数据库，其中有表或视图 work_orders，列为 unit（单位）、opened_at（受理时间）、closed_at（办结时间，未办结为空）。
slots:
  - name: database
    kind: connection
    connection_kinds: [sql]
    about:
      en: A database with work_orders(unit, opened_at, closed_at).
      zh: 含有表或视图 work_orders(unit, opened_at, closed_at) 的数据库。
task:
  triggers:
    - schedule: «every Monday at 8:00¦每周一早上8点»
  steps:
    - id: orders
      name: «Count the work orders¦统计工单»
      skill: sql.query
      retries: 2
      with:
        connection: "<slot:database>"
        sql: |
          select unit,
            count(case when opened_at >= :since then 1 end) as opened,
            count(case when closed_at >= :since and closed_at < :until then 1 end) as closed,
            count(case when closed_at is null or closed_at >= :until then 1 end) as still_open
          from work_orders
          where opened_at < :until and (closed_at is null or closed_at >= :since)
          group by unit
          order by still_open desc, unit
        params: { since: "{{ slot.date | shift('-7 days') }}", until: "{{ slot.date }}" }
    - id: units
      name: «Name the columns¦整理列名»
      skill: table.select
      with:
        rows: "{{ steps.orders.output.rows }}"
        rename:
          - { column: unit, name: «Unit¦单位» }
          - { column: opened, name: «Opened¦新增» }
          - { column: closed, name: «Closed¦办结» }
          - { column: still_open, name: «Still open¦在办» }
    - id: figures
      name: «Put it in words¦写成一句话»
      skill: data.set
      with:
        value:
          en: "Work orders in the last seven days: {{ steps.orders.output.rows | map(attribute='opened') | sum }} opened, {{ steps.orders.output.rows | map(attribute='closed') | sum }} closed, {{ steps.orders.output.rows | map(attribute='still_open') | sum }} still open."
          zh: "最近七天新增工单 {{ steps.orders.output.rows | map(attribute='opened') | sum }} 件，办结 {{ steps.orders.output.rows | map(attribute='closed') | sum }} 件，在办 {{ steps.orders.output.rows | map(attribute='still_open') | sum }} 件。"
    - id: commentary
      name: «Write the commentary¦撰写情况分析»
      skill: llm.generate
      retries: 2
      with:
        temperature: 0
        prompt:
          en: |
            Write one short paragraph for a weekly briefing, and say which units need attention. Use only these figures, and guess at no causes.
            {{ steps.figures.output }}
            {{ steps.units.output.rows | readable }}
          zh: |
            为每周工作简报写一小段情况分析，指出需要关注的单位。只能使用下面的数字，不要推测原因。
            {{ steps.figures.output }}
            {{ steps.units.output.rows | readable }}
    - id: report
      name: «Write the briefing¦生成简报»
      skill: report.write
      with:
        path: «reports/briefing¦报告/工作简报»-{{ slot.date }}.docx
        title: «Weekly work briefing¦每周工作简报» {{ slot.date }}
        sections:
          - text: "{{ steps.figures.output }}"
          - { heading: «Commentary by the model¦情况分析（模型撰写）», text: "{{ steps.commentary.output.text }}" }
          - { heading: «By unit¦各单位情况», rows: "{{ steps.units.output.rows }}", show: bar }
          - { rows: "{{ steps.units.output.rows }}" }
    - id: tell
      name: «Tell the figures¦通知结果»
      skill: notify.send
      with: { message: "{{ steps.figures.output }}\n«Briefing: ¦简报：»{{ steps.report.output.path }}" }
