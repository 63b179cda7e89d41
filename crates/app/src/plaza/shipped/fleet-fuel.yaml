name: «Weekly mileage and fuel¦车辆里程油耗周报»
category: «Logistics statistics¦后勤统计»
tags: [Excel, «weekly report¦周报», «vehicles¦车辆»]
description:
  en: |-
    Every Monday, adds up each vehicle's distance and fuel for the last seven days, works out its litres per 100 km, names those above a limit, and saves a workbook.
    Bind: an Excel or CSV file with a row for each trip and the columns Date, Vehicle, Kilometres and Litres.
  zh: |-
    每周一汇总各车辆最近七天的里程和用油，计算百公里油耗，指出超标车辆，并保存为 Excel。
    需要绑定：一个 Excel 或 CSV 文件，每次出车一行，含“日期”“车辆”“公里数”“用油升数”四列。
slots:
  - name: table
    about: «A table among your files, with the columns Date, Vehicle, Kilometres and Litres.¦空间文件中的表格，含“日期”“车辆”“公里数”“用油升数”四列。»
task:
  inputs:
    limit: { label: «Most litres per 100 km¦百公里油耗上限（升）», type: number, default: 15 }
  triggers:
    - schedule: «every Monday at 9:00¦每周一上午9点»
  steps:
    - id: all
      name: «Read the trips¦读取出车记录»
      skill: table.read
      with: { path: "<slot:table>" }
    - id: week
      name: «Keep the last seven days¦筛选最近七天»
      skill: table.filter
      with:
        rows: "{{ steps.all.output.rows }}"
        where:
          - { column: «Date¦日期», test: at_least, value: "{{ slot.date | shift('-7 days') }}" }
          - { column: «Date¦日期», test: at_most, value: "{{ slot.yesterday }}" }
    - id: vehicles
      name: «Add up by vehicle¦按车辆汇总»
      skill: table.group
      with:
        rows: "{{ steps.week.output.rows }}"
        by: [«Vehicle¦车辆»]
        summaries:
          - { function: count, name: «Trips¦出车次数» }
          - { function: sum, column: «Kilometres¦公里数», name: «Kilometres¦公里数» }
          - { function: sum, column: «Litres¦用油升数», name: «Litres¦用油升数» }
    - id: rates
      name: «Work out the consumption¦计算百公里油耗»
      skill: table.select
      with:
        rows: "{{ steps.vehicles.output.rows }}"
        compute:
          - name: «Litres per 100 km¦百公里油耗»
            column: «Litres¦用油升数»
            operation: percent_of
            other_column: «Kilometres¦公里数»
            decimals: 1
    - id: thirsty
      name: «Find those above the limit¦找出超标车辆»
      skill: table.filter
      with:
        rows: "{{ steps.rates.output.rows }}"
        where: [{ column: «Litres per 100 km¦百公里油耗», test: greater, value: "{{ input.limit }}" }]
    - id: workbook
      name: «Save the workbook¦保存周报»
      skill: table.write
      with: { path: "«reports/fleet¦报告/车辆周报»-{{ slot.date }}.xlsx", rows: "{{ steps.rates.output.rows }}" }
    - id: tell
      name: «Tell the figures¦通知结果»
      skill: notify.send
      with:
        message:
          en: |-
            Trips in the last seven days: {{ steps.week.output.count }}, with {{ steps.rates.output.rows | map(attribute='Kilometres') | sum }} km and {{ steps.rates.output.rows | map(attribute='Litres') | sum }} litres.
            {%- for row in steps.thirsty.output.rows %}
            Above the limit: {{ row.Vehicle }}, at {{ row['Litres per 100 km'] }} litres per 100 km
            {%- endfor %}
            Workbook: {{ steps.workbook.output.path }}
          zh: |-
            最近七天出车 {{ steps.week.output.count }} 次，行驶 {{ steps.rates.output.rows | map(attribute='公里数') | sum }} 公里，用油 {{ steps.rates.output.rows | map(attribute='用油升数') | sum }} 升。
            {%- for row in steps.thirsty.output.rows %}
            油耗超标：{{ row['车辆'] }}，百公里 {{ row['百公里油耗'] }} 升
            {%- endfor %}
            周报：{{ steps.workbook.output.path }}
