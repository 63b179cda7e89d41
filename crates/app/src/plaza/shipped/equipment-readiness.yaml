name: «Daily equipment readiness¦设备完好率日报»
category: «Equipment monitoring¦设备监控»
tags: [Excel, «daily report¦日报», «equipment¦设备»]
description:
  en: |-
    Every working day, works out the share of equipment that is ready, overall and for each unit, and writes a report with a chart and all that is not ready.
    Bind: an Excel or CSV file with a row for each machine and the columns Equipment, Unit and State. The state "ok" counts as ready; an input changes that word.
  zh: |-
    每个工作日计算总体和各单位的设备完好率，生成带图表和未完好设备清单的报告。
    需要绑定：一个 Excel 或 CSV 文件，每台设备一行，含“设备”“单位”“状态”三列。状态为“正常”即算完好，可在输入中修改。
slots:
  - name: table
    about: «A table among your files, with the columns Equipment, Unit and State.¦空间文件中的表格，含“设备”“单位”“状态”三列。»
task:
  inputs:
    ready: { label: «The state that counts as ready¦算作完好的状态», default: «ok¦正常» }
  triggers:
    - schedule: «every workday at 8:30¦每个工作日早上8点半»
  steps:
    - id: all
      name: «Read the equipment¦读取设备台账»
      skill: table.read
      with: { path: "<slot:table>" }
    - id: down
      name: «Find what is not ready¦找出未完好的设备»
      skill: table.filter
      with:
        rows: "{{ steps.all.output.rows }}"
        where: [{ column: «State¦状态», test: is_not, value: "{{ input.ready }}" }]
    - id: overall
      name: «Work out the overall rate¦计算总体完好率»
      skill: table.group
      with:
        rows: "{{ steps.all.output.rows }}"
        summaries:
          - { function: share, name: rate, decimals: 1, where: [{ column: «State¦状态», value: "{{ input.ready }}" }] }
    - id: units
      name: «Work out each unit's¦计算各单位完好率»
      skill: table.group
      with:
        rows: "{{ steps.all.output.rows }}"
        by: [«Unit¦单位»]
        summaries:
          - { function: count, name: «Machines¦设备数» }
          - function: share
            name: «Ready %¦完好率 %»
            decimals: 1
            where: [{ column: «State¦状态», value: "{{ input.ready }}" }]
    - id: ranked
      name: «Put the lowest first¦从低到高排序»
      skill: table.sort
      with: { rows: "{{ steps.units.output.rows }}", by: [{ column: «Ready %¦完好率 %» }] }
    - id: figures
      name: «Put it in words¦写成一句话»
      skill: data.set
      with:
        value:
          en: "Ready: {{ steps.overall.output.rows[0].rate }}% of {{ steps.all.output.count }} machines. Not ready: {{ steps.down.output.count }}."
          zh: "共 {{ steps.all.output.count }} 台设备，完好率 {{ steps.overall.output.rows[0].rate }}%，未完好 {{ steps.down.output.count }} 台。"
    - id: report
      name: «Write the report¦生成报告»
      skill: report.write
      with:
        path: «reports/readiness¦报告/设备完好率»-{{ slot.date }}.html
        title: «Equipment readiness¦设备完好率日报» {{ slot.date }}
        sections:
          - text: "{{ steps.figures.output }}"
          - { heading: «By unit¦各单位完好率», rows: "{{ steps.ranked.output.rows }}", show: bar, values: [«Ready %¦完好率 %»] }
          - { rows: "{{ steps.ranked.output.rows }}" }
          - { heading: «Not ready¦未完好设备», rows: "{{ steps.down.output.rows }}" }
    - id: tell
      name: «Tell the figures¦通知结果»
      skill: notify.send
      with: { message: "{{ steps.figures.output }}\n«Report: ¦报告：»{{ steps.report.output.path }}" }
