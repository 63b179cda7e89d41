name: «Readings over their limit¦监测数据超限告警»
category: «Equipment monitoring¦设备监控»
tags: [«database¦数据库», «alarm¦告警», «equipment¦设备»]
description:
  en: |-
    Every five minutes, looks at the readings that are new in a database, and tells of each device and measure that went over its limit, with the peak. No reading is told of twice. The first run looks at them all.
    Bind: a database with a table or view readings(id, device, measure, reading, upper_limit), whose id grows.
  zh: |-
    每五分钟检查数据库中新增的监测数据，按设备和指标通知超限情况及峰值，同一条数据不会重复告警。首次运行会检查全部数据。
    需要绑定：一个数据库，其中有表或视图 readings，列为 id（递增）、device（设备）、measure（指标）、reading（读数）、upper_limit（上限）。
slots:
  - name: database
    kind: connection
    connection_kinds: [sql]
    about:
      en: A database with readings(id, device, measure, reading, upper_limit).
      zh: 含有表或视图 readings(id, device, measure, reading, upper_limit) 的数据库。
task:
  triggers:
    - schedule: «every 5 minutes¦每5分钟»
  steps:
    - id: latest
      name: «Find the latest reading¦查找最新数据»
      skill: sql.query
      retries: 2
      with: { connection: "<slot:database>", sql: "select coalesce(max(id), 0) as id from readings" }
    - id: over
      name: «Find those over their limit¦查找超限数据»
      skill: sql.query
      retries: 2
      with:
        connection: "<slot:database>"
        sql: |
          select device, measure, count(*) as times, max(reading) as peak, min(upper_limit) as upper_limit
          from readings
          where id > :seen and id <= :latest and reading > upper_limit
          group by device, measure
          order by device, measure
        params: { seen: "{{ state.seen }}", latest: "{{ steps.latest.output.rows[0].id }}" }
    - id: tell
      name: «Raise the alarm¦发送告警»
      when: steps.over.output.count > 0
      skill: notify.send
      with:
        message:
          en: |-
            Readings over their limit: {{ steps.over.output.rows | map(attribute='times') | sum }}.
            {%- for row in steps.over.output.rows %}
            {{ row.device }}, {{ row.measure }}: {{ row.times }} over {{ row.upper_limit }}, peak {{ row.peak }}
            {%- endfor %}
          zh: |-
            共 {{ steps.over.output.rows | map(attribute='times') | sum }} 条数据超限。
            {%- for row in steps.over.output.rows %}
            {{ row.device }} {{ row.measure }}：{{ row.times }} 次超过 {{ row.upper_limit }}，峰值 {{ row.peak }}
            {%- endfor %}
    - id: remember
      name: «Remember where to go on¦记住检查到的位置»
      skill: state.set
      with: { name: seen, value: "{{ steps.latest.output.rows[0].id }}", initial: 0 }
