# Packs the reports that are over 30 days old into an object store, and then deletes them.
# It needs the connection `backup`.
name: 月度归档
description: Moves old reports into one archive a month.
category: 归档
triggers:
  - schedule: 每月最后一个工作日下午五点
steps:
  - id: pack
    skill: file.archive
    with:
      path: reports
      older_than: 30d
      to_connection: backup
      to: reports/{{ slot.date }}.zip
      remove: true
  - id: tell
    when: steps.pack.output.count > 0
    skill: notify.send
    with: { message: "{{ steps.pack.output.count }} reports are now in {{ steps.pack.output.path }}." }
