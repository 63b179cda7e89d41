name: «Supplies issued last month¦物资领用月报»
category: «Logistics statistics¦后勤统计»
tags: [Excel, «monthly report¦月报», «stock¦库存»]
description:
  en: |-
    On the first of each month, adds up the cost of last month's issues by unit and by item, and writes a Word report with a chart.
    Bind: an Excel or CSV file with a row for each issue and the columns Date, Unit, Item, Quantity and Price (of one).
  zh: |-
    每月一日按单位和物资汇总上月的领用金额，生成带图表的 Word 报告。
    需要绑定：一个 Excel 或 CSV 文件，每次领用一行，含“日期”“单位”“物资”“数量”“单价”五列。
slots:
  - name: table
    about: «A table among your files, with the columns Date, Unit, Item, Quantity and Price.¦空间文件中的表格，含“日期”“单位”“物资”“数量”“单价”五列。»
task:
  triggers:
    - schedule: «on the 1st of every month at 9:00¦每月1日上午9点»
  steps:
    - id: month
      name: «Name last month¦确定上个月»
      skill: data.set
      with: { value: "{{ slot.date | shift('-1 month') | strftime('%Y-%m') }}" }
    - id: all
      name: «Read the issues¦读取领用记录»
      skill: table.read
      with: { path: "<slot:table>" }
    - id: issues
      name: «Keep last month's¦筛选上月记录»
      skill: table.filter
      with:
        rows: "{{ steps.all.output.rows }}"
        where:
          - { column: «Date¦日期», test: at_least, value: "{{ steps.month.output }}-01" }
          - { column: «Date¦日期», test: less, value: "{{ slot.date | strftime('%Y-%m-01') }}" }
    - id: costed
      name: «Work out each cost¦计算金额»
      skill: table.select
      with:
        rows: "{{ steps.issues.output.rows }}"
        compute: [{ name: «Cost¦金额», column: «Quantity¦数量», operation: times, other_column: «Price¦单价» }]
    - id: units
      name: «Add up by unit¦按单位汇总»
      skill: table.group
      with:
        rows: "{{ steps.costed.output.rows }}"
        by: [«Unit¦单位»]
        summaries: [{ function: sum, column: «Cost¦金额», name: «Cost¦金额» }]
    - id: items
      name: «Add up by item¦按物资汇总»
      skill: table.group
      with:
        rows: "{{ steps.costed.output.rows }}"
        by: [«Item¦物资»]
        summaries:
          - { function: sum, column: «Quantity¦数量», name: «Quantity¦数量» }
          - { function: sum, column: «Cost¦金额», name: «Cost¦金额» }
    - id: ranked
      name: «Put the dearest first¦按金额排序»
      skill: table.sort
      with: { rows: "{{ steps.items.output.rows }}", by: [{ column: «Cost¦金额», order: descending }] }
    - id: figures
      name: «Put it in words¦写成一句话»
      skill: data.set
      with:
        value:
          en: "Issues in {{ steps.month.output }}: {{ steps.issues.output.count }}. Total cost: {{ steps.units.output.rows | map(attribute='Cost') | sum }}."
          zh: "{{ steps.month.output }} 共领用 {{ steps.issues.output.count }} 次，合计金额 {{ steps.units.output.rows | map(attribute='金额') | sum }}。"
    - id: report
      name: «Write the report¦生成报告»
      skill: report.write
      with:
        path: «reports/supplies¦报告/物资领用»-{{ steps.month.output }}.docx
        title: «Supplies issued¦物资领用月报» {{ steps.month.output }}
        sections:
          - text: "{{ steps.figures.output }}"
          - { heading: «By unit¦各单位领用金额», rows: "{{ steps.units.output.rows }}", show: bar }
          - { rows: "{{ steps.units.output.rows }}" }
          - { heading: «By item¦各物资领用情况», rows: "{{ steps.ranked.output.rows }}" }
    - id: tell
      name: «Tell the figures¦通知结果»
      skill: notify.send
      with: { message: "{{ steps.figures.output }}\n«Report: ¦报告：»{{ steps.report.output.path }}" }
