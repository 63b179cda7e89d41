name: «Backup check¦备份巡检»
category: «Inspection rounds¦巡检»
tags: [«files¦文件», «alarm¦告警», «inspection¦巡检»]
description:
  en: |-
    Every morning, checks that a backup which is not empty has been written in the last 26 hours, and raises the alarm if none has. It does not test that the backup can be restored.
    Bind: the place that holds the backups (a folder, an S3 bucket or an SSH host), and their folder there.
  zh: |-
    每天早上检查最近 26 小时内是否生成了非空的备份文件，没有则告警。它不验证备份能否恢复。
    需要绑定：存放备份的位置（文件夹、S3 存储桶或 SSH 主机），以及其中的备份目录。
slots:
  - name: place
    kind: connection
    connection_kinds: [folder, s3, ssh]
    about: «Where the backups are kept.¦存放备份的位置。»
  - name: folder
    about: «Their folder there, such as backups.¦其中的备份目录，例如 backups。»
task:
  inputs:
    hours: { label: «The oldest that a backup may be in hours¦备份最多允许多少小时未更新», type: integer, default: 26 }
  triggers:
    - schedule: «every day at 7:00¦每天早上7点»
  steps:
    - id: recent
      name: «List the recent files¦列出最近的文件»
      skill: file.list
      retries: 2
      with: { connection: "<slot:place>", path: "<slot:folder>", recursive: true, changed_since: "{{ input.hours }}h" }
    - id: whole
      name: «Leave out empty ones¦排除空文件»
      skill: table.filter
      with: { rows: "{{ steps.recent.output.rows }}", where: [{ column: size, test: greater, value: 0 }] }
    - id: tell
      name: «Raise the alarm¦发送告警»
      when: steps.whole.output.count == 0
      skill: notify.send
      with:
        message:
          en: "No backup has been written in the last {{ input.hours }} hours. Empty files in that time: {{ steps.recent.output.count }}."
          zh: "最近 {{ input.hours }} 小时内没有生成备份，期间有 {{ steps.recent.output.count }} 个空文件。"
