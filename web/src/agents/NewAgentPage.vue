<!-- Makes an agent: from nothing, or `?like=` another, with its rules. -->
<script setup lang="ts">
import { NAlert } from 'naive-ui'
import { useRoute } from 'vue-router'
import { api } from '@/api'
import { isAdmin } from '@/api/login'
import { refusal } from '@/api/refusal'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { texts } from '@/language'
import { SAFETY } from '@/rules/rules'
import { createAgent, readAgent, type Agent, type AgentDocument } from './agents'
import { readFile } from './files/files'
import AgentForm from './form/AgentForm.vue'
import { usePassword } from './password'
import PasswordField from './PasswordField.vue'

const t = texts({
  copy: (name?: string) => [`${name} (copy)`, `${name}（副本）`],
  same: ['The copy has the same soul, settings and rules.', '副本沿用原来的角色定位、设置和规则。'],
  needsPassword: ['To copy its safety rules, enter your password again.', '复制其中的安全规则需要再次输入密码。'],
  needsAdmin: ['It has safety rules, so only an administrator can copy it.', '它有安全规则，只有管理员可以复制。'],
})

const like = useRoute().query.like?.toString()
const { password, withPassword } = usePassword()

const load = useLoad(async (): Promise<{ document: AgentDocument; hasSafety?: boolean }> => {
  if (!like) return { document: {} }
  const [original, categories] = await Promise.all([
    readAgent(like),
    api.get('/agents/{id}/rule-categories', { params: { path: { id: like } } }),
  ])
  const hasSafety = categories.items.some(({ name, count }) => name === SAFETY && count)
  if (hasSafety) password.value ??= ''
  return { document: { ...original, name: t.copy(original.name) }, hasSafety }
})

/** A copy without its rules would be laxer than the original, so none is left behind. */
async function create(document: AgentDocument): Promise<Agent> {
  if (!like) return createAgent(document)
  if (load.data?.hasSafety && !password.value) throw refusal({ field: 'password', message: t.needsPassword })
  const { text } = await readFile(like, 'memory.md')
  const copy = await createAgent(document)
  try {
    const path = { id: copy.id, file: 'memory.md' } as const
    await withPassword((body) => api.put('/agents/{id}/files/{file}', { params: { path }, body: { ...body, text } }))
    return copy
  } catch (error) {
    await api.delete('/agents/{id}', { params: { path: { id: copy.id } }, body: {} })
    throw error
  }
}
</script>

<template>
  <div class="page">
    <LoadState v-slot="{ data: { document, hasSafety } }" :load="load">
      <NAlert v-if="hasSafety && !isAdmin" type="warning">{{ t.needsAdmin }}</NAlert>
      <AgentForm v-else :start="document" :create="create" @saved="$router.push('/agents')">
        <p v-if="like" class="small muted">{{ t.same }} {{ hasSafety ? t.needsPassword : '' }}</p>
        <PasswordField v-model="password" style="max-width: 320px" />
      </AgentForm>
    </LoadState>
  </div>
</template>
