name: «Devices going offline¦设备离线监控»
category: «Equipment monitoring¦设备监控»
tags: [API, «alarm¦告警», «equipment¦设备»]
description:
  en: |-
    Every ten minutes, asks a monitoring system for its devices, and tells you only when some have gone offline or come back.
    Bind: a Web API connection, and the path that answers a list such as [{"name": "Pump 1", "online": true}].
  zh: |-
    每十分钟向监控系统查询设备状态，只在有设备离线或恢复时通知你。
    需要绑定：一个 HTTP 接口连接，以及返回设备列表的路径，格式如 [{"name": "1号泵", "online": true}]。
slots:
  - name: monitor
    kind: connection
    connection_kinds: [http]
    about: «The monitoring system.¦监控系统。»
  - name: list
    about: «The path of its list of devices, such as /devices. Each has name and online.¦设备列表的路径，例如 /devices。每台设备含 name 和 online 两个字段。»
task:
  triggers:
    - schedule: «every 10 minutes¦每10分钟»
  steps:
    - id: devices
      name: «Ask for the devices¦查询设备»
      skill: http.request
      retries: 3
      with: { connection: "<slot:monitor>", url: "<slot:list>" }
    - id: offline
      name: «Find those offline¦找出离线设备»
      skill: table.filter
      with:
        rows: "{{ steps.devices.output.body }}"
        where: [{ column: online, test: none_of, values: [true, 1] }]
    - id: names
      name: «List their names¦列出名称»
      skill: data.set
      with: { value: "{{ steps.offline.output.rows | map(attribute='name') | sort | list }}" }
    - id: tell
      name: «Tell of the change¦通知变化»
      when: steps.names.output != state.offline
      skill: notify.send
      with:
        message:
          en: |-
            Offline: {{ steps.offline.output.count }} of {{ steps.devices.output.body | length }} devices.
            {%- for name in steps.names.output if name not in state.offline %}
            Went offline: {{ name }}
            {%- endfor %}
            {%- for name in state.offline if name not in steps.names.output %}
            No longer offline: {{ name }}
            {%- endfor %}
          zh: |-
            共 {{ steps.devices.output.body | length }} 台设备，{{ steps.offline.output.count }} 台离线。
            {%- for name in steps.names.output if name not in state.offline %}
            新增离线：{{ name }}
            {%- endfor %}
            {%- for name in state.offline if name not in steps.names.output %}
            不再离线：{{ name }}
            {%- endfor %}
    - id: remember
      name: «Remember them¦记住离线设备»
      skill: state.set
      with: { name: offline, value: "{{ steps.names.output }}", initial: [] }
