<script setup lang="ts">
import { NButton, NSelect } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '@/api'
import { isAdmin } from '@/api/login'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import { formatBytes, formatCount } from '@/common/format'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import ToneTag from '@/common/ToneTag.vue'
import ListTable from '@/configuration/ListTable.vue'
import { shared } from '@/configuration/words'
import { plural, texts } from '@/language'
import { describeFailure } from '@/language/server/failure'
import HostGauges from '@/workbench/HostGauges.vue'
import { modelWords } from './models'
import RestartDialog from './RestartDialog.vue'

const props = defineProps<{ servers: { value: string; label: string }[] }>()

const t = texts({
  title: ['Local engine', '本地 AI 引擎'],
  ready: ['Ready', '服务就绪'],
  busy: ['Starting or busy', '启动中或繁忙'],
  unavailable: ['Unavailable', '无法使用'],
  scan: ['Scan models', '扫描模型'],
  found: (count: number) => [`Found ${plural(count, 'model')}`, `找到 ${count} 个模型`],
  restart: ['Restart', '重启服务'],
  unload: ['Unload', '卸载'],
  unloaded: ['Its memory is freed once its replies have ended', '回复结束后即释放其内存'],
  size: ['Size', '大小'],
  memory: ['Memory', '占用内存'],
  onGpu: (size: string) => [`${size} on the GPU`, `显存 ${size}`],
  context: ['Context', '上下文'],
  loaded: ['Loaded', '已加载'],
  idle: ['Installed', '已安装'],
  none: ['It has no model installed.', '该服务上还没有安装模型。'],
})
const TONES = { ready: 'good', busy: 'warn', unavailable: 'bad' } as const

const { attempt, success } = useFeedback()
const picked = ref<string>()
const chosen = computed(() => (props.servers.find(({ value }) => value === picked.value) ?? props.servers[0])?.value)
const params = () => ({ query: { connection: chosen.value || undefined } })
const engine = useLoad(() => api.get('/models/engine', { params: params() }), {
  on: () => [chosen.value, props.servers],
  every: 10_000,
})
const [isScanning, isRestarting] = [ref(false), ref(false)]

async function scan() {
  isScanning.value = true
  await engine.reload()
  isScanning.value = false
  if (!engine.error && engine.data?.state === 'ready') success(t.found(engine.data.models.length))
}

async function unload(model: string) {
  await attempt(() => api.post('/models/engine/unload', { params: params(), body: { model } }), t.unloaded)
  await engine.reload()
}

function memoryOf({ memory, gpu_memory }: Schemas['InstalledModel']): string {
  return [memory && formatBytes(memory), gpu_memory && t.onGpu(formatBytes(gpu_memory))].filter(Boolean).join(' · ')
}
</script>

<template>
  <div class="engine">
    <PanelCard :title="t.title">
      <template #aside>
        <NButton size="small" :loading="isScanning" @click="scan">{{ t.scan }}</NButton>
        <NButton v-if="isAdmin" size="small" @click="isRestarting = true">{{ t.restart }}</NButton>
      </template>
      <div class="row wrap">
        <NSelect
          v-if="servers.length > 1"
          class="server"
          size="small"
          :value="chosen"
          :options="servers"
          @update:value="((picked = $event), (engine.data = undefined))"
        />
        <template v-if="engine.data">
          <ToneTag :tone="TONES[engine.data.state]">{{ t[engine.data.state] }}</ToneTag>
          <span class="mono muted">{{ [engine.data.address, engine.data.version].filter(Boolean).join(' · ') }}</span>
        </template>
      </div>
      <LoadState v-slot="{ data }" :load="engine">
        <p v-if="data.message" class="bad reason">{{ describeFailure(data.message) }}</p>
        <p v-else-if="!data.models.length" class="muted">{{ t.none }}</p>
        <ListTable
          v-else
          class="models"
          :headings="[modelWords.model, t.size, shared.state, t.memory, t.context]"
          :has-actions="isAdmin && data.can_unload"
        >
          <tr v-for="model in data.models" :key="model.name">
            <td class="name">
              {{ model.name }} <span class="small muted">{{ model.quantization }}</span>
            </td>
            <td class="whole">{{ model.size ? formatBytes(model.size) : '–' }}</td>
            <td>
              <ToneTag :tone="model.loaded ? 'good' : 'idle'">{{ model.loaded ? t.loaded : t.idle }}</ToneTag>
            </td>
            <td class="whole">{{ memoryOf(model) || '–' }}</td>
            <td class="whole">{{ model.context_size ? formatCount(model.context_size) : '–' }}</td>
            <td v-if="isAdmin && data.can_unload" class="actions">
              <NButton v-if="model.loaded" size="small" quaternary @click="unload(model.name)">{{ t.unload }}</NButton>
            </td>
          </tr>
        </ListTable>
      </LoadState>
    </PanelCard>
    <HostGauges />
    <RestartDialog v-if="isRestarting" @ran="engine.reload" @close="isRestarting = false" />
  </div>
</template>

<style scoped>
.engine {
  display: flex;
  flex-wrap: wrap;
  gap: 14px;
}
.engine > :first-child {
  flex: 2 1 560px;
}
.engine > :nth-child(2) {
  flex: 1 1 340px;
}
.server {
  width: 160px;
}
.reason {
  overflow-wrap: anywhere;
}
.reason::first-letter {
  text-transform: uppercase;
}
.engine .models {
  max-height: 340px;
  overflow: auto;
}
.name {
  min-width: 9em;
}
</style>
