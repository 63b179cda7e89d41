<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '@/api'
import { canChange } from '@/api/space'
import type { Schemas } from '@/api/types'
import CardDialog from '@/common/CardDialog.vue'
import { useFeedback } from '@/common/feedback'
import { formatTime } from '@/common/format'
import { usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import FileText from './FileText.vue'
import { exportPack, MAIN_FILE, packWords, type Pack, type PackDetail } from './packs'

const props = defineProps<{ pack: Pack }>()
const emit = defineEmits<{ restored: [pack: PackDetail]; close: [] }>()

const t = texts({
  file: ['File', '文件'],
  restore: ['Restore as a new version', '恢复为新版本'],
  restored: (number: number) => [`Restored from version ${number}`, `恢复自第 ${number} 版`],
  by: (agent: string) => [`Written by the agent ${agent}`, `由智能体 ${agent} 编写`],
})

const { attempt } = useFeedback()
const { id } = props.pack
const versions = usePages((query) => api.get('/packs/{id}/versions', { params: { path: { id }, query } }), {}, 20)
const [pickedVersion, pickedPath] = [ref(props.pack.version), ref(MAIN_FILE)]

const chosen = computed(() => versions.data?.items.find(({ version }) => version === pickedVersion.value))
const options = computed(() => chosen.value?.files.map(({ path }) => ({ value: path, label: path })) ?? [])
const path = computed(() => options.value.find(({ value }) => value === pickedPath.value)?.value ?? MAIN_FILE)

function restore({ version }: Schemas['PackVersion']) {
  return attempt(async () => {
    emit('restored', await api.post('/packs/{id}/versions/{version}/restore', { params: { path: { id, version } } }))
    emit('close')
  }, t.restored(version))
}
</script>

<template>
  <CardDialog :title="packWords.versions" :width="1040" @close="emit('close')">
    <div class="versions">
      <div class="list">
        <LoadState v-slot="{ data }" :load="versions">
          <button
            v-for="item in data.items"
            :key="item.version"
            class="plain"
            :aria-current="item === chosen"
            @click="pickedVersion = item.version"
          >
            <h3>{{ packWords.version(item.version) }}</h3>
            <p class="small muted">{{ formatTime(item.created_at) }} · {{ item.author }}</p>
            <p v-if="item.agent" class="small muted">{{ t.by(item.agent) }}</p>
            <p v-if="item.restored_from" class="small muted">{{ t.restored(item.restored_from) }}</p>
          </button>
        </LoadState>
      </div>
      <div v-if="chosen" class="stack">
        <ChoiceSelect :label="t.file" :value="path" :options="options" @update:value="pickedPath = $event" />
        <FileText :key="`${chosen.version} ${path}`" :pack="id" :version="chosen.version" :path="path" readonly />
      </div>
    </div>
    <template #footer>
      <div class="row wrap actions">
        <NButton @click="emit('close')">{{ words.close }}</NButton>
        <NButton @click="attempt(() => exportPack(id, pickedVersion))">{{ packWords.export }}</NButton>
        <NButton
          v-if="canChange(pack) && chosen"
          type="primary"
          :disabled="chosen.version === pack.version"
          @click="restore(chosen)"
        >
          {{ t.restore }}
        </NButton>
      </div>
    </template>
  </CardDialog>
</template>

<style scoped>
.versions {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 3fr);
  gap: 14px;
}
.list {
  max-height: 60vh;
  overflow: auto;
}
.list button {
  width: 100%;
  padding: 6px 10px;
  border-radius: 6px;
}
.list [aria-current='true'] {
  background: var(--accent-soft);
}
.actions {
  justify-content: end;
}
</style>
