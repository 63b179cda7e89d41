name: «Daily log digest¦日志每日摘要»
category: «Information digests¦信息摘要»
tags: [«logs¦日志», «summary¦摘要», «model¦大模型»]
description:
  en: |-
    Every morning, counts the errors and warnings that are new in a log file, and has the default model group them by cause. A quiet day sends nothing.
    Bind: a text log among your files, whose lines say ERROR, FATAL or WARN (or 错误, 警告).
  zh: |-
    每天早上统计日志文件中新增的错误和警告，并由默认模型按原因归类。没有异常时不发通知。
    需要绑定：空间文件中的一个文本日志，异常行含有 ERROR、FATAL、WARN 或“错误”“警告”。
slots:
  - name: log
    about: «The log among your files, such as logs/app.log.¦空间文件中的日志，例如 logs/app.log。»
task:
  triggers:
    - schedule: «every day at 8:00¦每天早上8点»
  steps:
    - id: new
      name: «Read what is new¦读取新增内容»
      skill: file.read
      with: { path: "<slot:log>", offset: "{{ state.position }}" }
    - id: troubles
      name: «Pick out errors and warnings¦挑出错误和警告»
      skill: js.run
      with:
        input: { text: "{{ steps.new.output.content }}" }
        code: |
          const lines = input.text.split('\n').filter((line) => /ERROR|FATAL|WARN|错误|警告/.test(line))
          const errors = lines.filter((line) => /ERROR|FATAL|错误/.test(line)).length
          return { lines, errors, warnings: lines.length - errors }
    - id: digest
      name: «Group them by cause¦按原因归类»
      when: steps.troubles.output.lines
      skill: llm.summarise
      retries: 2
      with:
        text: "{{ steps.troubles.output.lines }}"
        focus: «Group the lines by cause, with the most serious first. Write in English.¦按原因归类，最严重的放在最前。用中文写。»
    - id: tell
      name: «Send the digest¦发送摘要»
      when: steps.troubles.output.lines
      skill: notify.send
      with:
        message:
          en: "New errors: {{ steps.troubles.output.errors }}. New warnings: {{ steps.troubles.output.warnings }}.\n{{ steps.digest.output.text }}"
          zh: "新增错误 {{ steps.troubles.output.errors }} 条，警告 {{ steps.troubles.output.warnings }} 条。\n{{ steps.digest.output.text }}"
    - id: remember
      name: «Remember where to go on¦记住读到的位置»
      skill: state.set
      with: { name: position, value: "{{ steps.new.output.next_offset }}", initial: 0 }
