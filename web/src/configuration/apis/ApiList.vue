<!-- A space's imported APIs, on the page of the connections that they use. -->
<script setup lang="ts">
import { RefreshCw, Trash2 } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, shallowRef } from 'vue'
import { api } from '@/api'
import { canChange } from '@/api/space'
import { useFeedback } from '@/common/feedback'
import { formatTime } from '@/common/format'
import IconButton from '@/common/IconButton.vue'
import { useLoad } from '@/common/load'
import { useSkills } from '@/common/skills'
import ToneTag from '@/common/ToneTag.vue'
import { plural, texts } from '@/language'
import { words } from '@/language/words'
import CriticalSwitch from '@/teams/CriticalSwitch.vue'
import { canMarkCritical } from '@/teams/marks'
import MarkTags from '@/teams/MarkTags.vue'
import type { Connection } from '../connections/connection'
import { matches } from '../search'
import { shared } from '../words'
import { useInsisting, type Api } from './apis'
import ImportDialog from './ImportDialog.vue'
import OperationsDialog from './OperationsDialog.vue'

const props = defineProps<{ connections: Connection[]; search: string }>()
const emit = defineEmits<{ changed: [] }>()

const t = texts({
  title: ['Imported APIs', '已导入的接口'],
  skills: (count: number) => [plural(count, 'skill'), `${count} 个技能`],
  skipped: (count: number) => [`${count} left out`, `${count} 个未导入`],
  through: (name: string) => [`Through “${name}”`, `使用连接“${name}”`],
  again: ['Import again', '重新导入'],
  imported: ['Imported. Its skills are ready to add to tasks.', '已导入，可以在任务中添加它的技能了。'],
  loss: ['Its skills are removed. The connection stays.', '它的技能将被移除，连接会保留。'],
})

const { attempt, confirm, success } = useFeedback()
const [skills, insisting] = [useSkills(), useInsisting()]
const apis = useLoad(async () => (await api.get('/apis')).items)
const [importing, browsing] = [shallowRef<{ old?: Api; connection?: string }>(), shallowRef<Api>()]
defineExpose({ add: () => (importing.value = {}) })

const connectionOf = (of: Api) => props.connections.find(({ id }) => id === of.connection)?.name ?? ''
const shown = computed(() => apis.data?.filter((one) => matches(props.search, one.name, one.title, connectionOf(one))))
const reload = () => Promise.all([apis.reload(), skills.load.reload()])

function showImported() {
  success(t.imported)
  void reload()
}

function close() {
  importing.value = undefined
  // A connection may have been added from the dialog.
  emit('changed')
}

async function remove({ id, title }: Api) {
  if (!(await confirm(shared.deleteTitle(title), t.loss, words.delete))) return
  await attempt(() => insisting((query) => api.delete('/apis/{id}', { params: { path: { id }, query } })))
  await reload()
}
</script>

<template>
  <section v-if="shown?.length" class="card" :aria-label="t.title">
    <h2>{{ t.title }}</h2>
    <ul class="plain">
      <li v-for="one in shown" :key="one.id" class="row wrap" :aria-label="one.title">
        <div class="grow">
          <p class="clip">
            {{ one.title }} <span class="small muted">{{ one.version }}</span>
          </p>
          <p class="small muted clip">
            {{ [one.name, t.through(connectionOf(one)), formatTime(one.updated_at)].join(' · ') }}
          </p>
        </div>
        <CriticalSwitch v-if="canMarkCritical" kind="apis" :of="one" @changed="apis.reload" />
        <MarkTags v-else :of="one" />
        <ToneTag v-if="one.skipped.length" tone="warn">{{ t.skipped(one.skipped.length) }}</ToneTag>
        <NButton size="small" secondary @click="browsing = one">{{ t.skills(one.skills) }}</NButton>
        <IconButton
          v-if="canChange(one)"
          :icon="RefreshCw"
          :label="t.again"
          @click="importing = { old: one, connection: connectionOf(one) }"
        />
        <IconButton v-if="canChange(one)" :icon="Trash2" :label="words.delete" @click="remove(one)" />
      </li>
    </ul>
  </section>
  <ImportDialog v-if="importing" v-bind="importing" @saved="showImported" @close="close" />
  <OperationsDialog v-if="browsing" :of="browsing" @close="browsing = undefined" />
</template>

<style scoped>
li {
  padding-top: 10px;
}
li + li {
  margin-top: 10px;
  border-top: 1px solid var(--line);
}
li > .grow {
  flex-basis: 220px;
}
</style>
