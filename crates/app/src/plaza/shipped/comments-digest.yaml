name: «Weekly digest of comments¦意见建议每周汇总»
category: «Information digests¦信息摘要»
tags: [Excel, «classification¦分类», «model¦大模型»]
description:
  en: |-
    Every Monday, has the default model sort the last seven days' comments into kinds, counts each kind, and writes a report with a summary.
    Bind: an Excel or CSV file with the columns Date and Comment.
  zh: |-
    每周一由默认模型给最近七天的意见建议分类，统计各类数量，并生成带总结的报告。
    需要绑定：一个 Excel 或 CSV 文件，含“日期”“内容”两列。
slots:
  - name: table
    about: «A table among your files, with the columns Date and Comment.¦空间文件中的表格，含“日期”“内容”两列。»
task:
  triggers:
    - schedule: «every Monday at 9:00¦每周一上午9点»
  steps:
    - id: all
      name: «Read the comments¦读取意见»
      skill: table.read
      with: { path: "<slot:table>" }
    - id: week
      name: «Keep the last seven days¦筛选最近七天»
      skill: table.filter
      with:
        rows: "{{ steps.all.output.rows }}"
        where:
          - { column: «Date¦日期», test: at_least, value: "{{ slot.date | shift('-7 days') }}" }
          - { column: «Date¦日期», test: at_most, value: "{{ slot.yesterday }}" }
          - { column: «Comment¦内容», test: filled }
    - id: kinds
      name: «Classify each¦逐条分类»
      skill: llm.classify
      for_each: steps.week.output.rows
      concurrency: 4
      retries: 2
      with:
        text: "{{ item['«Comment¦内容»'] }}"
        labels: [«Complaint¦投诉», «Suggestion¦建议», «Question¦咨询», «Praise¦表扬», «Other¦其他»]
    - id: counts
      name: «Count each kind¦统计各类数量»
      when: steps.week.output.count > 0
      skill: table.group
      with:
        rows: "{{ steps.kinds.output }}"
        by: [label]
        summaries: [{ function: count, name: «Comments¦条数» }]
    - id: digest
      name: «Sum them up¦总结»
      when: steps.week.output.count > 0
      skill: llm.summarise
      retries: 2
      with:
        text: "{{ steps.week.output.rows }}"
        focus: «Name the matters that come up most, and what should be done. Write in English.¦指出反映最集中的问题和应采取的措施。用中文写。»
    - id: report
      name: «Write the report¦生成报告»
      when: steps.week.output.count > 0
      skill: report.write
      with:
        path: «reports/comments¦报告/意见汇总»-{{ slot.date }}.html
        title: «Comments of the week¦意见建议每周汇总» {{ slot.date }}
        sections:
          - { heading: «Summary¦总结», text: "{{ steps.digest.output.text }}" }
          - { heading: «By kind¦分类统计», rows: "{{ steps.counts.output.rows }}", show: pie }
          - { heading: «All comments¦全部意见», rows: "{{ steps.week.output.rows }}" }
    - id: tell
      name: «Tell the figures¦通知结果»
      when: steps.week.output.count > 0
      skill: notify.send
      with:
        message:
          en: "Comments in the last seven days: {{ steps.week.output.count }}.{% for kind in steps.counts.output.rows %} {{ kind.label }}: {{ kind.Comments }}.{% endfor %}\nReport: {{ steps.report.output.path }}"
          zh: "最近七天共 {{ steps.week.output.count }} 条意见{% for kind in steps.counts.output.rows %}，{{ kind.label }} {{ kind['条数'] }} 条{% endfor %}。\n报告：{{ steps.report.output.path }}"
