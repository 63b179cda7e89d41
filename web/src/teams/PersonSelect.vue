<!-- Finds a user by a part of their name. -->
<script setup lang="ts">
import { refDebounced } from '@vueuse/core'
import { NSelect } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '@/api'
import { describeError } from '@/api/error'
import { useLoad } from '@/common/load'
import { texts } from '@/language'
import { nameWithUsername, type Person } from './teams'

const props = defineProps<{ id: string; except: string[] }>()
const person = defineModel<Person>()

const t = texts({
  hint: ['Type a name or a username', '输入姓名或用户名'],
  none: ['Nobody else was found', '没有找到其他人'],
})

const typed = ref('')
const q = refDebounced(typed, 150)
const found = useLoad(() => api.get('/people', { params: { query: { q: q.value, limit: 100 } } }), { on: q })
const people = computed(() => found.data?.items.filter(({ id }) => !props.except.includes(id)) ?? [])
</script>

<template>
  <NSelect
    filterable
    remote
    clearable
    :value="person?.id ?? null"
    :options="people.map((one) => ({ value: one.id, label: nameWithUsername(one) }))"
    :loading="found.isLoading"
    :placeholder="t.hint"
    :input-props="{ id, autocomplete: 'off' }"
    @search="typed = $event"
    @update:value="person = people.find((one) => one.id === $event)"
  >
    <template #empty
      ><span class="muted">{{ found.error ? describeError(found.error) : t.none }}</span></template
    >
  </NSelect>
</template>
