import { say, type Pair } from '@/language'
import { ACTIONS, describeAction } from './actions'

/** Each with the first words of its actions, as the API's filter takes them. */
export const GROUPS: [title: Pair, starts: string][] = [
  [['Logins and users', '登录与用户'], 'login,logout,user,totp,sign_in,api_key'],
  [['Teams and releases', '团队与放行'], 'team,member,invitation,message,release'],
  [['Tasks and runs', '任务与执行'], 'task,run,alert'],
  [['Approvals', '审批'], 'approval'],
  [['Connections and secrets', '连接与密钥'], 'connection,secret,host,terminal'],
  [['Refusals', '拒绝'], 'refused'],
  [['Agents', '智能体'], 'agent,conversation,memory,incident,suggestion,skill_note,harness'],
  [['Rules and the guard', '规则与防护'], 'rule,rule_category,rule_for_all,guard'],
  [['Templates and plazas', '模板与广场'], 'template,step_template'],
  [['Files and knowledge', '文件与知识库'], 'file,folder,collection,document'],
  [['Skills and models', '技能与模型'], 'api,pack,model,engine,budgets'],
  [['The server and this log', '系统与审计'], 'settings,calendar,key,audit'],
]

export function isIn(action: string, starts: string): boolean {
  return starts.split(',').some((start) => action === start || action.startsWith(`${start}.`))
}

/** The groups first, and then each group's own actions. */
export function actionChoices() {
  const groups = GROUPS.map(([title, value]) => ({ label: say(title), value }))
  const singles = GROUPS.map(([title, starts]) => ({
    type: 'group' as const,
    key: starts,
    label: say(title),
    children: Object.keys(ACTIONS)
      .filter((action) => isIn(action, starts))
      .map((value) => ({ value, label: describeAction(value) })),
  }))
  return [...groups, ...singles]
}
