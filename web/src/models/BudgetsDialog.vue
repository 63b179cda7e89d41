<script setup lang="ts">
import { Trash2 } from '@lucide/vue'
import { NSelect } from 'naive-ui'
import { computed, ref } from 'vue'
import { api, everything } from '@/api'
import { refusal } from '@/api/refusal'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import FormDialog from '@/common/FormDialog.vue'
import IconButton from '@/common/IconButton.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import ListTable from '@/configuration/ListTable.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import LimitsRow from './LimitsRow.vue'
import { modelWords } from './models'

type Limits = Schemas['DailyLimits']

const emit = defineEmits<{ saved: [] }>()

const t = texts({
  effect: [
    'Work stops when it reaches a budget. An agent’s own budgets are in its settings; its budget for a run replaces the one here.',
    '达到预算后，执行会立即停止。智能体自己的预算在其设置中填写，其单次执行预算优先于这里的设置。',
  ],
  scope: ['Applies to', '适用范围'],
  run: ['One run of an agent', '智能体的单次执行'],
  user: ['Each user, daily', '每位用户每天'],
  daily: (name: string) => [`${name}, daily`, `${name} 每天`],
  add: ['Give a user a budget of their own', '为某位用户单独设置预算'],
  needed: ['A run must have both limits.', '单次执行的两项预算都必须填写。'],
})

const { success } = useFeedback()
const [run, user, users] = [ref<Limits>({}), ref<Limits>({}), ref<Record<string, Limits>>({})]
const people = useLoad(async () => {
  const budgets = await api.get('/models/budgets')
  run.value = { calls: budgets.run_calls, tokens: budgets.run_tokens }
  user.value = budgets.user
  users.value = budgets.users
  const all = await everything((query) => api.get('/users', { params: { query } }))
  return all.map(({ id, username }) => ({ value: id, label: username }))
})
const named = computed(() => people.data?.filter(({ value }) => value in users.value))
const others = computed(() => people.data?.filter(({ value }) => !(value in users.value)))

async function save() {
  const { calls, tokens } = run.value
  if (calls == null || tokens == null) throw refusal({ field: '', message: t.needed })
  await api.put('/models/budgets', {
    body: { run_calls: calls, run_tokens: tokens, user: user.value, users: users.value },
  })
  success(words.saved)
  emit('saved')
}
</script>

<template>
  <FormDialog :title="modelWords.budgets" :width="640" :send="save">
    <p class="muted">{{ t.effect }}</p>
    <LoadState :load="people">
      <ListTable :headings="[t.scope, modelWords.calls, modelWords.tokens, '']">
        <LimitsRow v-model="run" :label="t.run" is-required />
        <LimitsRow v-model="user" :label="t.user" />
        <LimitsRow v-for="{ value, label } in named" :key="value" v-model="users[value]!" :label="t.daily(label)">
          <IconButton :icon="Trash2" :label="words.remove" @click="delete users[value]" />
        </LimitsRow>
      </ListTable>
      <NSelect
        :value="null"
        :options="others"
        :placeholder="t.add"
        filterable
        @update:value="users[$event] = { ...user }"
      />
    </LoadState>
  </FormDialog>
</template>
