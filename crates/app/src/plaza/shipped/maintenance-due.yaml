name: «Maintenance coming due¦保养到期提醒»
category: «Equipment monitoring¦设备监控»
tags: [Excel, «reminder¦提醒», «equipment¦设备»]
description:
  en: |-
    Every working day, lists the equipment whose service is overdue or due within a week, the earliest first. If there is none, it sends nothing. It serves for calibrations and certificates too.
    Bind: an Excel or CSV file with the columns Equipment, Owner and Next service (a date).
  zh: |-
    每个工作日列出保养已超期或一周内到期的设备，最早到期的排在最前；没有则不发通知。也可用于计量检定和证照到期。
    需要绑定：一个 Excel 或 CSV 文件，含“设备”“责任人”“下次保养”（日期）三列。
slots:
  - name: table
    about: «A table among your files, with the columns Equipment, Owner and Next service.¦空间文件中的表格，含“设备”“责任人”“下次保养”三列。»
task:
  inputs:
    days: { label: «Days of notice¦提前提醒的天数», type: integer, default: 7 }
  triggers:
    - schedule: «every workday at 8:00¦每个工作日早上8点»
  steps:
    - id: all
      name: «Read the plan¦读取保养计划»
      skill: table.read
      with: { path: "<slot:table>" }
    - id: due
      name: «Find what is due¦找出到期的设备»
      skill: table.filter
      with:
        rows: "{{ steps.all.output.rows }}"
        where: [{ column: «Next service¦下次保养», test: at_most, value: "{{ slot.date | shift(input.days ~ ' days') }}" }]
    - id: overdue
      name: «Find what is overdue¦找出超期的设备»
      skill: table.filter
      with:
        rows: "{{ steps.due.output.rows }}"
        where: [{ column: «Next service¦下次保养», test: less, value: "{{ slot.date }}" }]
    - id: ranked
      name: «Put the earliest first¦按到期日排序»
      skill: table.sort
      with: { rows: "{{ steps.due.output.rows }}", by: [{ column: «Next service¦下次保养» }] }
    - id: tell
      name: «Send the reminder¦发送提醒»
      when: steps.due.output.count > 0
      skill: notify.send
      with:
        message:
          en: |-
            Overdue: {{ steps.overdue.output.count }}. Due within {{ input.days }} days: {{ steps.due.output.count - steps.overdue.output.count }}.
            {%- for row in steps.ranked.output.rows[:50] %}
            {{ row['Next service'] }} {{ row.Equipment }} ({{ row.Owner }})
            {%- endfor %}
            {%- if steps.due.output.count > 50 %}
            These are the first 50.{% endif %}
          zh: |-
            已超期 {{ steps.overdue.output.count }} 台，{{ input.days }} 天内到期 {{ steps.due.output.count - steps.overdue.output.count }} 台。
            {%- for row in steps.ranked.output.rows[:50] %}
            {{ row['下次保养'] }} {{ row['设备'] }}（{{ row['责任人'] }}）
            {%- endfor %}
            {%- if steps.due.output.count > 50 %}
            以上为前 50 台。{% endif %}
