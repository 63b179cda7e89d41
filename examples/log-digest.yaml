# Reads what is new in a log, and has the default model sum up its errors and warnings.
# For a log on another machine, give the first step an ssh or folder `connection`.
name: 日志摘要
description: A digest of the errors that were logged since the last run.
category: 运维
triggers:
  - schedule: 每天早上8点
steps:
  - id: new
    skill: file.read
    with: { path: logs/app.log, offset: "{{ state.position }}" }
  - id: troubles
    skill: js.run
    with:
      input: { text: "{{ steps.new.output.content }}" }
      code: return input.text.split('\n').filter((line) => /ERROR|WARN/.test(line))
  - id: digest
    when: steps.troubles.output
    skill: llm.summarise
    retries: 2
    with:
      text: "{{ steps.troubles.output }}"
      focus: Group the lines by cause, with the most serious first.
  - id: tell
    when: steps.troubles.output
    skill: notify.send
    with:
      title: "{{ steps.troubles.output | length }} errors and warnings"
      message: "{{ steps.digest.output.text }}"
  - id: remember
    skill: state.set
    with: { name: position, value: "{{ steps.new.output.next_offset }}", initial: 0 }
