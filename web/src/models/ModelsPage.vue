<script setup lang="ts">
import { computed } from 'vue'
import { api, everything } from '@/api'
import { isAdmin } from '@/api/login'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import EnginePanel from './EnginePanel.vue'
import ModelList from './ModelList.vue'
import { mayBeLocal, modelWords } from './models'
import UsagePanel from './UsagePanel.vue'

const models = useLoad(async () => {
  const [all, defaults] = await Promise.all([
    everything((query) => api.get('/connections', { params: { query } })),
    api.get('/models/default'),
  ])
  return { connections: all.filter(({ kind }) => kind === 'model').reverse(), defaults }
})

/** The one without a connection of this space has an empty value. */
const servers = computed(() => {
  const { connections = [], defaults } = models.data ?? {}
  const own = connections.filter(({ config }) => mayBeLocal(config.provider))
  const shared = defaults?.shared
  const hasShared = isAdmin.value && shared && !shared.connection && mayBeLocal(shared.provider)
  return [
    ...(hasShared ? [{ value: '', label: modelWords.shared }] : []),
    ...own.map(({ id, name }) => ({ value: id, label: name })),
  ]
})
</script>

<template>
  <div class="page">
    <LoadState v-slot="{ data }" :load="models">
      <ModelList v-bind="data" @changed="models.reload" />
      <EnginePanel v-if="servers.length" :servers="servers" />
      <UsagePanel />
    </LoadState>
  </div>
</template>
