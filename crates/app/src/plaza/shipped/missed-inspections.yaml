name: «Missed inspection points¦巡检漏检核查»
category: «Inspection rounds¦巡检»
tags: [Excel, «daily report¦日报», «inspection¦巡检»]
description:
  en: |-
    Every morning, compares yesterday's inspection records with the list of points, and reports the coverage, the points that were missed, and every result other than "ok".
    Bind: two Excel or CSV files. The points have the columns Point and Inspector; the records have Date, Point and Result.
  zh: |-
    每天早上把昨天的巡检记录与点位清单核对，报告覆盖率、漏检点位，以及结果不是“正常”的记录。
    需要绑定：两个 Excel 或 CSV 文件。点位清单含“点位”“巡检人”两列；巡检记录含“日期”“点位”“结果”三列。
slots:
  - name: points
    about: «A table of the points to inspect each day, with the columns Point and Inspector.¦每天应巡检的点位清单，含“点位”“巡检人”两列。»
  - name: records
    about: «A table of inspections, with the columns Date, Point and Result.¦巡检记录表，含“日期”“点位”“结果”三列。»
task:
  inputs:
    sound: { label: «The result that needs no action¦表示无异常的结果», default: «ok¦正常» }
  triggers:
    - schedule: «every day at 7:30¦每天早上7点半»
  steps:
    - id: points
      name: «Read the points¦读取点位清单»
      skill: table.read
      with: { path: "<slot:points>" }
    - id: records
      name: «Read the records¦读取巡检记录»
      skill: table.read
      with: { path: "<slot:records>" }
    - id: day
      name: «Keep yesterday's¦筛选昨天的记录»
      skill: table.filter
      with:
        rows: "{{ steps.records.output.rows }}"
        where:
          - { column: «Date¦日期», test: at_least, value: "{{ slot.yesterday }}" }
          - { column: «Date¦日期», test: at_most, value: "{{ slot.yesterday }}" }
    - id: missed
      name: «Find the missed points¦找出漏检点位»
      skill: table.join
      with:
        rows: "{{ steps.points.output.rows }}"
        other: "{{ steps.day.output.rows }}"
        on: [{ column: «Point¦点位» }]
        keep: unmatched
    - id: findings
      name: «Find the findings¦找出异常记录»
      skill: table.filter
      with:
        rows: "{{ steps.day.output.rows }}"
        where: [{ column: «Result¦结果», test: is_not, value: "{{ input.sound }}" }]
    - id: figures
      name: «Put it in words¦写成一句话»
      skill: data.set
      with:
        value:
          en: "{{ slot.yesterday }}: {{ steps.points.output.count - steps.missed.output.count }} of {{ steps.points.output.count }} points inspected. Missed: {{ steps.missed.output.count }}. Findings: {{ steps.findings.output.count }}."
          zh: "{{ slot.yesterday }} 应检 {{ steps.points.output.count }} 个点位，实检 {{ steps.points.output.count - steps.missed.output.count }} 个，漏检 {{ steps.missed.output.count }} 个，异常 {{ steps.findings.output.count }} 项。"
    - id: report
      name: «Write the report¦生成报告»
      skill: report.write
      with:
        path: «reports/inspections¦报告/巡检核查»-{{ slot.yesterday }}.html
        title: «Inspection round¦巡检核查» {{ slot.yesterday }}
        sections:
          - text: "{{ steps.figures.output }}"
          - { heading: «Missed points¦漏检点位», rows: "{{ steps.missed.output.rows }}", columns: [«Point¦点位», «Inspector¦巡检人»] }
          - { heading: «Findings¦异常记录», rows: "{{ steps.findings.output.rows }}" }
    - id: tell
      name: «Tell the figures¦通知结果»
      skill: notify.send
      with: { message: "{{ steps.figures.output }}\n«Report: ¦报告：»{{ steps.report.output.path }}" }
