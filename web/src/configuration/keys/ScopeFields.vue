<!-- What a new key is limited to. With no limit there is no scope, and the key is as good as a login. -->
<script setup lang="ts">
import { computed, ref, watch, watchEffect } from 'vue'
import { apiIn, everything } from '@/api'
import { spaces, teamId } from '@/api/space'
import type { Schemas } from '@/api/types'
import FormField from '@/common/FormField.vue'
import { useLoad } from '@/common/load'
import { texts } from '@/language'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import { nameOf } from '@/teams/spaces'
import ChoiceField from '../ChoiceField.vue'
import { keyWords } from './words'

const scope = defineModel<Schemas['KeyScope']>()

const t = texts({
  full: ['Whatever you can do.', '你能做的操作它都能做。'],
  run: [
    'It starts tasks and talks to agents, but changes nothing, not even by asking an agent.',
    '可以执行任务、与智能体对话，但不能修改任何内容，也不能让智能体代为修改。',
  ],
  read: ['It starts and changes nothing.', '不能执行，也不能修改。'],
  spaces: ['Spaces', '空间'],
  allSpaces: ['All that you can enter', '你能进入的所有空间'],
  spacesHelp: ['A request that names no space acts in the first.', '请求未指定空间时，使用第一个。'],
  tasks: ['Tasks', '任务'],
  allTasks: ['No limit', '不限'],
  tasksHelp: ['If you choose any, it sees only those and their runs.', '选择后，它只能看到这些任务及其执行记录。'],
})

const access = ref<Schemas['KeyAccess']>('full')
const [chosenSpaces, chosenTasks] = [ref(teamId ? [teamId] : []), ref<string[]>([])]
const accesses = computed(() => (['full', 'run', 'read'] as const).map((value) => ({ value, label: keyWords[value] })))
const spaceOptions = computed(() => spaces.value.map((space) => ({ value: space.id, label: nameOf(space) })))

async function loadTasks() {
  const places = access.value === 'full' ? [] : chosenSpaces.value.length ? chosenSpaces.value : [undefined]
  const lists = places.map((space) => everything((query) => apiIn(space).get('/tasks', { params: { query } })))
  return (await Promise.all(lists)).flat().map(({ id, name }) => ({ value: id, label: name }))
}
const tasks = useLoad(loadTasks, { on: () => [access.value === 'full', chosenSpaces.value] })
watch(
  () => tasks.data,
  (options) => (chosenTasks.value = chosenTasks.value.filter((id) => options?.some(({ value }) => value === id))),
)

const ifAny = (ids: string[]) => (ids.length ? ids : undefined)
watchEffect(() => {
  const isLimited = access.value !== 'full' || chosenSpaces.value.length
  const limits = { spaces: ifAny(chosenSpaces.value), tasks: ifAny(chosenTasks.value) }
  scope.value = isLimited ? { access: access.value, ...limits } : undefined
})
</script>

<template>
  <ChoiceField v-model="access" :label="keyWords.access" field="scope.access" :choices="accesses" :help="t[access]" />
  <FormField v-slot="{ id }" :label="t.spaces" field="scope.spaces" :help="t.spacesHelp">
    <ChoiceSelect :id="id" v-model:value="chosenSpaces" multiple :options="spaceOptions" :placeholder="t.allSpaces" />
  </FormField>
  <FormField v-if="access !== 'full'" v-slot="{ id }" :label="t.tasks" field="scope.tasks" :help="t.tasksHelp">
    <ChoiceSelect :id="id" v-model:value="chosenTasks" multiple :options="tasks.data" :placeholder="t.allTasks" />
  </FormField>
</template>
