# Asks a monitoring system for its devices, keeps each answer in a database, and tells when other devices are offline
# than before. It needs the connections `monitor` and `history`. /devices answers [{"name": …, "online": true}, …].
name: 在线状态巡检
description: Records which devices are online, and reports changes.
category: 巡检
triggers:
  - schedule: 每小时整点
steps:
  - id: devices
    skill: http.request
    retries: 3
    with: { connection: monitor, url: /devices }
  - id: offline
    skill: table.filter
    with:
      rows: "{{ steps.devices.output.body }}"
      where: [{ column: online, test: is, value: false }]
  - id: record
    skill: sql.execute
    with:
      connection: history
      sql: |
        create table if not exists polls (at text, devices integer, offline integer);
        insert into polls values (:at, :devices, :offline)
      params:
        at: "{{ slot.time }}"
        devices: "{{ steps.devices.output.body | length }}"
        offline: "{{ steps.offline.output.count }}"
  - id: names
    skill: data.set
    with: { value: "{{ steps.offline.output.rows | map(attribute='name') | sort | join(', ') or 'none' }}" }
  - id: tell
    when: steps.names.output != state.offline
    skill: notify.send
    with: { message: "Offline now: {{ steps.names.output }}" }
  - id: remember
    skill: state.set
    with: { name: offline, value: "{{ steps.names.output }}", initial: none }
