name: «What is new on a web page¦网页更新摘要»
category: «Information digests¦信息摘要»
tags: [«web¦网页», «summary¦摘要», «model¦大模型»]
description:
  en: |-
    Reads a notice board or news page twice a day, and has the default model sum up only the lines that were not there last time. The first run sums up the whole page.
    Bind: a Web API connection to the site, and the page's path on it.
  zh: |-
    每天两次读取通知公告或新闻页面，只把上次没有的内容交给默认模型总结。首次运行会总结整个页面。
    需要绑定：指向该网站的 HTTP 接口连接，以及页面的路径。
slots:
  - name: site
    kind: connection
    connection_kinds: [http]
    about: «The site, with its login if it has one.¦要关注的网站；如需登录，请在连接中填写凭据。»
  - name: page
    about: «The page's path on that site, such as /notices.¦页面在该网站上的路径，例如 /notices。»
task:
  triggers:
    - schedule: «every day at 9:00 and 16:00¦每天9点和16点»
  steps:
    - id: page
      name: «Read the page¦读取页面»
      skill: web.fetch
      retries: 2
      with: { connection: "<slot:site>", url: "<slot:page>" }
    - id: news
      name: «Keep what is new¦留下新增内容»
      skill: js.run
      with:
        input: { text: "{{ steps.page.output.text }}", seen: "{{ state.seen }}" }
        code: |
          const mark = (line) => [...line].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) >>> 0, 0)
          const lines = input.text.split('\n').map((line) => line.trim()).filter(Boolean).slice(0, 5000)
          const seen = new Set(input.seen)
          return { lines: lines.filter((line) => !seen.has(mark(line))), seen: lines.map(mark) }
    - id: digest
      name: «Sum it up¦总结»
      when: steps.news.output.lines
      skill: llm.summarise
      retries: 2
      with:
        text: "{{ steps.news.output.lines }}"
        focus: «List each new item with its dates and deadlines. Write in English.¦逐条列出新内容，保留日期和时限。用中文写。»
    - id: tell
      name: «Send the digest¦发送摘要»
      when: steps.news.output.lines
      skill: notify.send
      with:
        message:
          en: "New lines on {{ steps.page.output.url }}: {{ steps.news.output.lines | length }}.\n{{ steps.digest.output.text }}"
          zh: "{{ steps.page.output.url }} 新增 {{ steps.news.output.lines | length }} 行内容。\n{{ steps.digest.output.text }}"
    - id: remember
      name: «Remember what was there¦记住已有内容»
      skill: state.set
      with: { name: seen, value: "{{ steps.news.output.seen }}", initial: [] }
