import { parseJson } from '@/api/json'
import type { Schemas } from '@/api/types'
import { say, texts, type Pair } from '@/language'
import { describeFailure } from '@/language/server/failure'
import { roleNames } from '@/language/words'
import { shared } from '../words'

const ACTIONS: Record<string, Pair> = {
  login: ['Logged in', '登录'],
  'login.failed': ['Failed to log in', '登录失败'],
  logout: ['Logged out', '退出登录'],
  'user.create': ['Added a user', '添加用户'],
  'user.update': ['Changed a user', '修改用户'],
  'user.profile': ['Changed their profile', '修改个人资料'],
  'user.password': ['Changed a password', '修改密码'],
  'api_key.create': ['Created an API key', '创建 API 密钥'],
  'api_key.disable': ['Disabled an API key', '停用 API 密钥'],
  'api_key.enable': ['Enabled an API key', '启用 API 密钥'],
  'api_key.delete': ['Deleted an API key', '删除 API 密钥'],
  'key.replace': ['Replaced the encryption key', '更换加密密钥'],
  'settings.update': ['Changed the settings', '修改系统设置'],
  'calendar.set': ['Set a calendar’s year', '录入工作日历'],
  'calendar.delete': ['Removed a calendar’s year', '清除工作日历'],
  'connection.create': ['Added a connection', '添加连接'],
  'connection.update': ['Changed a connection', '修改连接'],
  'connection.delete': ['Deleted a connection', '删除连接'],
  'model.default': ['Chose their default model', '选择默认模型'],
  'model.share': ['Chose everyone’s default model', '设置全员默认模型'],
  'model.unload': ['Unloaded a model', '卸载模型'],
  'engine.configure': ['Set the engine’s restart command', '设置引擎的重启命令'],
  'engine.restart': ['Restarted the local engine', '重启本地 AI 引擎'],
  'budgets.update': ['Changed the budgets', '修改预算'],
  'api.import': ['Imported an API', '导入接口'],
  'api.update': ['Imported an API again', '重新导入接口'],
  'api.delete': ['Removed an imported API', '删除已导入的接口'],
  'collection.create': ['Made a collection', '新建知识库'],
  'collection.update': ['Changed a collection', '修改知识库'],
  'collection.rebuild': ['Rebuilt a collection', '重建知识库'],
  'collection.delete': ['Deleted a collection', '删除知识库'],
  'document.add': ['Added a document', '添加文档'],
  'document.rename': ['Renamed a document', '重命名文档'],
  'document.retry': ['Tried a document again', '重试文档'],
  'document.delete': ['Deleted a document', '删除文档'],
  'pack.create': ['Added a skill pack', '添加技能包'],
  'pack.update': ['Changed a skill pack', '修改技能包'],
  'pack.bind': ['Chose a skill pack’s keys', '设置技能包的密钥'],
  'pack.delete': ['Deleted a skill pack', '删除技能包'],
  'incident.correct': ['Corrected an agent', '纠正智能体'],
  'incident.delete': ['Deleted an incident', '删除事件'],
  'incident.clear': ['Deleted incidents', '批量删除事件'],
  'suggestion.dismiss': ['Dismissed a suggestion', '忽略建议'],
  'skill_note.create': ['Added a note for agents', '添加注意事项'],
  'skill_note.update': ['Changed a note for agents', '修改注意事项'],
  'skill_note.delete': ['Deleted a note for agents', '删除注意事项'],
  'harness.assistant': ['Changed the settings for the assistant', '修改配置助手设置'],
  'harness.checker': ['Changed the settings for the checker', '修改计划审核设置'],
  'harness.context': ['Changed the settings for context', '修改上下文设置'],
  'harness.memory': ['Changed the settings for memory', '修改记忆设置'],
  'harness.progress': ['Changed the settings for progress', '修改进度与跟进设置'],
  'harness.search': ['Changed the settings for search', '修改检索设置'],
  'harness.experience': ['Changed the settings for experience', '修改经验沉淀设置'],
  'host.trust': ['Trusted a host’s key', '信任主机密钥'],
  'terminal.open': ['Opened a terminal', '打开终端'],
  'terminal.close': ['A terminal ended', '终端关闭'],
  'file.upload': ['Uploaded a file', '上传文件'],
  'file.move': ['Renamed or moved a file', '重命名或移动文件'],
  'file.delete': ['Deleted a file or folder', '删除文件或文件夹'],
  'folder.create': ['Created a folder', '新建文件夹'],
  'task.create': ['Created a task', '创建任务'],
  'task.update': ['Changed a task', '修改任务'],
  'task.start': ['Started a task', '启动任务'],
  'task.stop': ['Stopped a task', '停止任务'],
  'task.run': ['Ran a task', '手动执行任务'],
  'task.webhook': ['Renewed a webhook’s secret', '更换 Webhook 密钥'],
  'task.reset': ['Reset what a task remembers', '重置任务记住的值'],
  'task.delete': ['Deleted a task', '删除任务'],
  'agent.create': ['Created an agent', '创建智能体'],
  'memory.add': ['Added to an agent’s memory', '添加记忆'],
  'memory.edit': ['Edited an agent’s memory', '修改记忆'],
  'memory.forget': ['Had an agent forget something', '删除记忆'],
  'memory.clear': ['Had an agent forget everything', '清空记忆'],
  'memory.condense': ['Had a memory condensed', '整理记忆'],
  'memory.restore': ['Restored a memory’s earlier version', '恢复整理前的记忆'],
  'agent.update': ['Changed an agent', '修改智能体'],
  'agent.delete': ['Deleted an agent', '删除智能体'],
  'agent.import': ['Imported an agent’s file', '导入智能体的文件'],
  'agent.rollback': ['Rolled an agent back', '回滚智能体'],
  'agent.prune': ['Pruned an agent’s versions', '清理智能体的版本'],
  'agent.conflict_override': ['Saved despite a conflict', '忽略冲突并保存'],
  'rule.create': ['Added a rule', '添加规则'],
  'rule.update': ['Changed a rule', '修改规则'],
  'rule.delete': ['Deleted a rule', '删除规则'],
  'rule.move': ['Reordered rules', '调整规则顺序'],
  'rule.verify': ['Verified a rule', '验证规则'],
  'rule.compress': ['Compressed rules', '压缩规则'],
  'rule.refused': ['Was refused a change to a rule', '修改规则被拒绝'],
  'rule_category.create': ['Added a category of rules', '添加规则类别'],
  'rule_category.update': ['Changed a category of rules', '修改规则类别'],
  'rule_category.delete': ['Deleted a category of rules', '删除规则类别'],
  'rule_for_all.create': ['Added a rule for all agents', '添加所有智能体的安全规则'],
  'rule_for_all.update': ['Changed a rule for all agents', '修改所有智能体的安全规则'],
  'conversation.create': ['Began a conversation', '新建对话'],
  'conversation.approval': ['Changed a conversation’s approval mode', '修改对话的审批方式'],
  'conversation.delete': ['Deleted a conversation', '删除对话'],
  'run.cancel': ['Cancelled a run', '取消执行'],
  'run.resume': ['Resumed a run', '继续执行'],
  'alert.acknowledge': ['Acknowledged an alert', '确认告警'],
  'alert.assign': ['Assigned an alert', '指派告警'],
  'alert.close': ['Closed an alert', '关闭告警'],
  'approval.approve': ['Approved a request', '批准申请'],
  'approval.reject': ['Rejected a request', '驳回申请'],
}

export function describeAction(action: string): string {
  return say(ACTIONS[action] ?? [action, action])
}

const resumeNames = texts({
  retry: ['Tried again', '重试'],
  skip: ['Skipped the step', '跳过该步骤'],
  fail: ['Gave up', '放弃'],
} satisfies Record<Schemas['ResumeAction'], Pair>)

const FACTS: Record<string, Pair> = {
  'password reset': ['Password reset', '已重置密码'],
  'reset from the command line': ['Reset from the command line', '通过命令行重置'],
}

function describeUser(detail: string): string {
  const known: Record<string, string> = { ...roleNames, active: shared.active, disabled: shared.disabled }
  const [username, ...facts] = detail.split(', ')
  return [username, ...facts.map((fact) => known[fact] ?? describeFact(fact))].join(' · ')
}

function describeFact(fact: string): string {
  return say(FACTS[fact] ?? [fact, fact])
}

function describeSettings(detail: string): string {
  const { timezone, outbound_allow = [], cors_origins = [], process_network } = parseJson(detail) as Schemas['Settings']
  const listed = (label: Pair, entries: string[]) => entries.length && say(label) + entries.join(', ')
  const lists = [listed(['Addresses: ', '内网地址：'], outbound_allow), listed(['Websites: ', '网站：'], cors_origins)]
  const network = process_network && say(['Members’ scripts may use the network', '成员的脚本可以访问网络'])
  return [timezone, ...lists, network].filter(Boolean).join(' · ')
}

function describeResume(detail: string): string {
  const { action } = parseJson(detail) as Schemas['Decisions']
  return action ? resumeNames[action] : ''
}

const DETAILS: Record<string, (detail: string) => string> = {
  'user.create': describeUser,
  'user.update': describeUser,
  'user.password': describeFact,
  'settings.update': describeSettings,
  'run.resume': describeResume,
  'rule.refused': describeFailure,
}

/** An agent's name, and then the server's sentences. */
const AGENT_CHANGES = /^(rule(_category)?\.|agent\.(import|rollback|conflict_override))/

function describeAgentChange(detail: string): string {
  const [name, ...sentences] = detail.split(' · ')
  return [name, ...sentences.map((sentence) => describeFailure(sentence))].join(' · ')
}

/** Most details are names, which stay as they are. */
export function describeDetail({ action, detail }: Schemas['AuditEntry']): string {
  return DETAILS[action]?.(detail) ?? (AGENT_CHANGES.test(action) ? describeAgentChange(detail) : detail)
}
