name: «Morning duty briefing¦每日值班简报»
category: «Briefings¦简报»
tags: [Excel, «daily report¦日报», «duty¦值班»]
description:
  en: |-
    Every morning, sends who is on duty today and what is planned to a mailbox or a chat group. It says so if nobody is on the roster.
    Bind: the channel, and two Excel or CSV files. The roster has the columns Date, Post and Name; the plan has Date, Time and Event.
  zh: |-
    每天早上把当天的值班人员和工作安排发到邮箱或群聊；当天无人值班时会明确提示。
    需要绑定：发送渠道，以及两个 Excel 或 CSV 文件。值班表含“日期”“岗位”“姓名”三列；日程表含“日期”“时间”“事项”三列。
slots:
  - name: roster
    about: «A table among your files, with the columns Date, Post and Name.¦空间文件中的值班表，含“日期”“岗位”“姓名”三列。»
  - name: plan
    about: «A table among your files, with the columns Date, Time and Event.¦空间文件中的日程表，含“日期”“时间”“事项”三列。»
  - name: channel
    kind: connection
    connection_kinds: [email, feishu, dingtalk, wecom, telegram, webhook]
    about: «The mailbox or chat robot that sends it, to its own recipients.¦用来发送简报的邮箱或群机器人，发给该连接中设置的接收人。»
task:
  triggers:
    - schedule: «every day at 7:45¦每天早上7点45分»
  steps:
    - id: roster
      name: «Read the roster¦读取值班表»
      skill: table.read
      with: { path: "<slot:roster>" }
    - id: duty
      name: «Find who is on duty¦找出今日值班人员»
      skill: table.filter
      with: { rows: "{{ steps.roster.output.rows }}", where: [{ column: «Date¦日期», value: "{{ slot.date }}" }] }
    - id: plan
      name: «Read the plan¦读取日程表»
      skill: table.read
      with: { path: "<slot:plan>" }
    - id: today
      name: «Keep today's¦筛选今日安排»
      skill: table.filter
      with: { rows: "{{ steps.plan.output.rows }}", where: [{ column: «Date¦日期», value: "{{ slot.date }}" }] }
    - id: ordered
      name: «Put them in order¦按时间排序»
      skill: table.sort
      with: { rows: "{{ steps.today.output.rows }}", by: [{ column: «Time¦时间» }] }
    - id: send
      name: «Send the briefing¦发送简报»
      skill: notify.send
      retries: 3
      with:
        connection: "<slot:channel>"
        title: «Duty briefing¦值班简报» {{ slot.date }}
        message:
          en: |-
            On duty:
            {%- for row in steps.duty.output.rows %}
            {{ row.Post }}: {{ row.Name }}
            {%- else %} nobody is on the roster.{% endfor %}
            Planned today: {{ steps.today.output.count }}
            {%- for row in steps.ordered.output.rows %}
            {{ row.Time }} {{ row.Event }}
            {%- endfor %}
          zh: |-
            今日值班：
            {%- for row in steps.duty.output.rows %}
            {{ row['岗位'] }}：{{ row['姓名'] }}
            {%- else %}值班表上无人。{% endfor %}
            今日安排 {{ steps.today.output.count }} 项
            {%- for row in steps.ordered.output.rows %}
            {{ row['时间'] }} {{ row['事项'] }}
            {%- endfor %}
