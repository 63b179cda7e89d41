name: «Overdue defects¦隐患整改督办»
category: «Inspection rounds¦巡检»
tags: [Excel, «reminder¦提醒», «inspection¦巡检»]
description:
  en: |-
    Every Monday, finds the defects that are past their date and not closed, counts them for each owner, and saves the list as a workbook, the longest overdue first.
    Bind: an Excel or CSV file with the columns Defect, Owner, Due (a date) and Status. The status "closed" counts as done; an input changes that word.
  zh: |-
    每周一找出已过整改期限仍未关闭的隐患，按责任人统计，并把清单按超期天数从多到少保存为 Excel。
    需要绑定：一个 Excel 或 CSV 文件，含“隐患”“责任人”“期限”（日期）“状态”四列。状态为“已关闭”即算完成，可在输入中修改。
slots:
  - name: table
    about: «A table among your files, with the columns Defect, Owner, Due and Status.¦空间文件中的表格，含“隐患”“责任人”“期限”“状态”四列。»
task:
  inputs:
    closed: { label: «The status that counts as done¦算作完成的状态», default: «closed¦已关闭» }
  triggers:
    - schedule: «every Monday at 8:30¦每周一早上8点半»
  steps:
    - id: all
      name: «Read the defects¦读取隐患台账»
      skill: table.read
      with: { path: "<slot:table>" }
    - id: overdue
      name: «Find the overdue¦找出超期隐患»
      skill: table.filter
      with:
        rows: "{{ steps.all.output.rows }}"
        where:
          - { column: «Status¦状态», test: is_not, value: "{{ input.closed }}" }
          - { column: «Due¦期限», test: less, value: "{{ slot.date }}" }
    - id: aged
      name: «Count the days¦计算超期天数»
      skill: table.select
      with:
        rows: "{{ steps.overdue.output.rows }}"
        compute: [{ name: «Days overdue¦超期天数», column: «Due¦期限», operation: days_until, value: "{{ slot.date }}" }]
    - id: ranked
      name: «Put the longest first¦按超期天数排序»
      skill: table.sort
      with: { rows: "{{ steps.aged.output.rows }}", by: [{ column: «Days overdue¦超期天数», order: descending }] }
    - id: owners
      name: «Count for each owner¦按责任人统计»
      skill: table.group
      with:
        rows: "{{ steps.ranked.output.rows }}"
        by: [«Owner¦责任人»]
        summaries:
          - { function: count, name: defects }
          - { function: max, column: «Days overdue¦超期天数», name: longest }
    - id: workbook
      name: «Save the list¦保存清单»
      when: steps.overdue.output.count > 0
      skill: table.write
      with: { path: "«reports/overdue-defects¦报告/超期隐患»-{{ slot.date }}.xlsx", rows: "{{ steps.ranked.output.rows }}" }
    - id: tell
      name: «Send the reminder¦发送督办通知»
      when: steps.overdue.output.count > 0
      skill: notify.send
      with:
        message:
          en: |-
            Overdue defects: {{ steps.overdue.output.count }}.
            {%- for row in steps.owners.output.rows %}
            {{ row.Owner }}: {{ row.defects }}, up to {{ row.longest }} days
            {%- endfor %}
            List: {{ steps.workbook.output.path }}
          zh: |-
            共 {{ steps.overdue.output.count }} 项隐患超期未整改。
            {%- for row in steps.owners.output.rows %}
            {{ row['责任人'] }}：{{ row.defects }} 项，最长超期 {{ row.longest }} 天
            {%- endfor %}
            清单：{{ steps.workbook.output.path }}
