<!-- Tries settings that need not have been saved. -->
<script setup lang="ts">
import { NAlert, NButton, NInput } from 'naive-ui'
import { ref, shallowRef } from 'vue'
import { api } from '@/api'
import { ApiError, describeError, describeProblem } from '@/api/error'
import type { Problem, Schemas } from '@/api/types'
import { say, texts } from '@/language'
import { roleNames } from '@/language/words'
import { FIELDS, type Config, type Kind } from './sources'

const props = defineProps<{ kind: Kind; source: () => { config: Config } }>()

const t = texts({
  test: ['Test', '测试'],
  someone: ['A username to look up, if you like', '可填写一个用户名，查看其用户组'],
  works: ['These settings work.', '设置可用。'],
  found: (who: string) => [`Found ${who}.`, `找到 ${who}。`],
  barred: ['Their groups do not let them log in.', '其用户组不允许登录。'],
  role: (role: string) => [`Role: ${role}`, `角色：${role}`],
  groups: (groups: string) => [`Groups: ${groups || 'none'}`, `用户组：${groups || '无'}`],
})

const [username, isBusy] = [ref(''), ref(false)]
const outcome = shallowRef<{ person?: Schemas['DirectoryPerson'] | null; faults?: string[] }>()

function withLabel(problem: Problem): string {
  const field = FIELDS[props.kind].find(({ name }) => problem.field.split('.').at(-1) === name)
  return [field && say(field.label), describeProblem(problem)].filter(Boolean).join(': ')
}

async function test() {
  ;[isBusy.value, outcome.value] = [true, undefined]
  try {
    const source = props.source()
    outcome.value =
      props.kind === 'ldap'
        ? await api.post('/sign-in/ldap/test', { body: { source, username: username.value } })
        : await api.post('/sign-in/oidc/test', { body: source }).then(() => ({}))
  } catch (error) {
    const problems = error instanceof ApiError ? error.problems : []
    outcome.value = { faults: problems.length ? problems.map(withLabel) : [describeError(error)] }
  }
  isBusy.value = false
}
</script>

<template>
  <div class="row">
    <NButton :loading="isBusy" @click="test">{{ t.test }}</NButton>
    <NInput
      v-if="kind === 'ldap'"
      v-model:value="username"
      :placeholder="t.someone"
      :input-props="{ 'aria-label': t.someone }"
      @keydown.enter.prevent="test"
    />
  </div>
  <NAlert v-if="outcome?.faults" type="error">
    <p v-for="fault in outcome.faults" :key="fault">{{ fault }}</p>
  </NAlert>
  <NAlert v-else-if="outcome?.person" :type="outcome.person.may_log_in ? 'success' : 'warning'">
    <p>{{ t.found(outcome.person.dn) }} {{ outcome.person.may_log_in ? '' : t.barred }}</p>
    <p v-if="outcome.person.role && outcome.person.may_log_in">{{ t.role(roleNames[outcome.person.role]) }}</p>
    <p class="small">{{ t.groups(outcome.person.groups.join(' · ')) }}</p>
  </NAlert>
  <NAlert v-else-if="outcome" type="success">{{ t.works }}</NAlert>
</template>
