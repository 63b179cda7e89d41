import { texts } from '@/language'

export const importWords = texts({
  import: ['Import', '导入'],
  update: ['Update', '更新'],
  task: [
    'You get a stopped task of your own. It does nothing until you run or start it.',
    '你会得到一个已停止的任务。在你执行或启动之前，它不会做任何事。',
  ],
  agent: [
    'You get a copy of your own to change as you like. It runs with your rights and memory.',
    '你会得到一个可以随意修改的副本，它使用你的权限和记忆。',
  ],
  withAgent: (name: string) => [
    `Also import the recommended agent “${name}”, with its soul and rules`,
    `同时导入推荐的智能体“${name}”及其角色设定和规则`,
  ],
})
