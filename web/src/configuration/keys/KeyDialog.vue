<script setup lang="ts">
import { computed, ref } from 'vue'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import FormDialog from '@/common/FormDialog.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import ChoiceField from '../ChoiceField.vue'
import ScopeFields from './ScopeFields.vue'
import { keyWords } from './words'

const emit = defineEmits<{ created: [key: Schemas['ApiKey']] }>()

const t = texts({
  nameHelp: ['Say which system or script will use it.', '写明由哪个系统或脚本使用，便于日后辨认。'],
  days: (days: number) => [`In ${days} days`, `${days} 天`],
  create: ['Create', '创建'],
})

const DAY_MS = 86_400_000
const lifetimes = computed(() =>
  [0, 30, 90, 365].map((value) => ({ value, label: value ? t.days(value) : keyWords.never })),
)
const [name, days] = [ref(''), ref(0)]
const scope = ref<Schemas['KeyScope']>()

async function create() {
  const expiry = days.value ? new Date(Date.now() + days.value * DAY_MS).toISOString() : null
  const body = { name: name.value.trim(), expires_at: expiry, scope: scope.value }
  emit('created', await api.post('/api-keys', { body }))
}
</script>

<template>
  <FormDialog :title="keyWords.create" :action="t.create" :send="create" :field-of="{ name_taken: 'name' }">
    <TextField v-model="name" :label="words.name" field="name" required :help="t.nameHelp" />
    <ScopeFields v-model="scope" />
    <ChoiceField v-model="days" :label="keyWords.expires" field="expires_at" :choices="lifetimes" />
  </FormDialog>
</template>
