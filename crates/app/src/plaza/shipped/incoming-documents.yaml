name: «Digest of incoming documents¦来文自动摘要»
category: «Information digests¦信息摘要»
tags: [«documents¦公文», «summary¦摘要», «model¦大模型»]
description:
  en: |-
    When a Word or PDF file arrives in a folder, has the default model sum up what it asks for and by when, tells you, and adds that to the month's digest under digests/.
    Bind: a folder among your files. Scanned PDFs cannot be read.
  zh: |-
    文件夹中出现新的 Word 或 PDF 文件时，由默认模型总结其中的要求和时限，通知你，并追加到“摘要”文件夹下的当月汇总中。
    需要绑定：空间文件中的一个文件夹。扫描件无法读取。
slots:
  - name: folder
    about: «A folder among your files, such as inbox. It must exist.¦空间文件中的文件夹，例如“来文”。它必须已经存在。»
task:
  triggers:
    - file: { folder: "<slot:folder>", pattern: "*.docx; *.pdf" }
  steps:
    - id: document
      name: «Read the document¦读取文件»
      skill: document.read
      with: { path: "{{ input.file.path }}" }
    - id: digest
      name: «Sum it up¦总结»
      skill: llm.summarise
      retries: 2
      with:
        text: "{{ steps.document.output.text }}"
        focus: «Say what it is about, what it asks of whom, and by when. Write in English.¦说明主要内容、对谁提出了什么要求、时限是什么。用中文写。»
    - id: file
      name: «Add it to the month's digest¦追加到当月汇总»
      skill: file.append
      with:
        path: "«digests/documents¦摘要/来文»-{{ slot.date | strftime('%Y-%m') }}.md"
        content: "## {{ slot.date }} {{ input.file.name }}\n\n{{ steps.digest.output.text }}\n\n"
    - id: tell
      name: «Send the summary¦发送摘要»
      skill: notify.send
      with: { message: "{{ input.file.name }}\n{{ steps.digest.output.text }}" }
