# Tells when a host's disk is filling up. It needs the connection `app-server`.
name: 磁盘巡检
description: Checks a folder's disk over SSH.
category: 运维
inputs:
  folder: { label: A folder on the disk, default: / }
  limit: { label: Tell from this percentage, type: integer, default: 85 }
triggers:
  - schedule: 每6小时
steps:
  - id: used
    skill: ssh.run
    idempotent: true
    retries: 2
    with:
      connection: app-server
      command: |
        set -o pipefail
        df -P -- "$folder" | awk 'NR == 2 { printf "%d", $5 }'
      variables: { folder: "{{ input.folder }}" }
  - id: tell
    when: steps.used.output.stdout is at_least(input.limit)
    skill: notify.send
    with: { message: "The disk of {{ input.folder }} is {{ steps.used.output.stdout }}% full." }
