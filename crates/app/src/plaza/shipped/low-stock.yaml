name: «Stock below its minimum¦库存不足补货清单»
category: «Logistics statistics¦后勤统计»
tags: [«database¦数据库», «stock¦库存», «reminder¦提醒»]
description:
  en: |-
    Every working day, finds the items whose stock is below its minimum, and saves what each warehouse lacks as a workbook. If nothing is short, it sends nothing.
    Bind: a database with a table or view stock(item, warehouse, quantity, minimum), with one row for each item in each warehouse.
  zh: |-
    每个工作日找出库存低于下限的物资，把各仓库的缺口保存为 Excel 补货清单；库存充足时不发通知。
    需要绑定：一个数据库，其中有表或视图 stock，每个仓库的每种物资一行，列为 item（物资）、warehouse（仓库）、quantity（数量）、minimum（下限）。
slots:
  - name: database
    kind: connection
    connection_kinds: [sql]
    about:
      en: A database with stock(item, warehouse, quantity, minimum).
      zh: 含有表或视图 stock(item, warehouse, quantity, minimum) 的数据库。
task:
  triggers:
    - schedule: «every workday at 9:00¦每个工作日上午9点»
  steps:
    - id: short
      name: «Find what is short¦查询库存不足的物资»
      skill: sql.query
      retries: 2
      with:
        connection: "<slot:database>"
        sql: |
          select warehouse, item, coalesce(quantity, 0) as quantity, minimum, minimum - coalesce(quantity, 0) as lacking
          from stock
          where coalesce(quantity, 0) < minimum
          order by warehouse, lacking desc
    - id: out
      name: «Find what has run out¦找出已无库存的物资»
      skill: table.filter
      with: { rows: "{{ steps.short.output.rows }}", where: [{ column: quantity, test: at_most, value: 0 }] }
    - id: list
      name: «Name the columns¦整理列名»
      skill: table.select
      with:
        rows: "{{ steps.short.output.rows }}"
        rename:
          - { column: warehouse, name: «Warehouse¦仓库» }
          - { column: item, name: «Item¦物资» }
          - { column: quantity, name: «In stock¦库存» }
          - { column: minimum, name: «Minimum¦下限» }
          - { column: lacking, name: «Lacking¦缺口» }
    - id: workbook
      name: «Save the list¦保存补货清单»
      when: steps.short.output.count > 0
      skill: table.write
      with: { path: "«reports/restock¦报告/补货清单»-{{ slot.date }}.xlsx", rows: "{{ steps.list.output.rows }}" }
    - id: tell
      name: «Tell the figures¦通知结果»
      when: steps.short.output.count > 0
      skill: notify.send
      with:
        message:
          en: "Items below their minimum: {{ steps.short.output.count }}. Out of stock: {{ steps.out.output.count }}.\nList: {{ steps.workbook.output.path }}"
          zh: "{{ steps.short.output.count }} 项物资低于库存下限，其中 {{ steps.out.output.count }} 项已无库存。\n清单：{{ steps.workbook.output.path }}"
