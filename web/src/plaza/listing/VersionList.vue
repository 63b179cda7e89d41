<script setup lang="ts">
import { Trash2 } from '@lucide/vue'
import { useRouter } from 'vue-router'
import { api } from '@/api'
import { useFeedback } from '@/common/feedback'
import { formatDate } from '@/common/format'
import IconButton from '@/common/IconButton.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import ToneTag from '@/common/ToneTag.vue'
import { shared } from '@/configuration/words'
import { texts } from '@/language'
import { words } from '@/language/words'
import { at, plazaWords, type ListingDetail } from '../plaza'

const props = defineProps<{ listing: ListingDetail }>()
const emit = defineEmits<{ changed: [] }>()

const t = texts({
  versions: ['Versions', '历史版本'],
  latest: ['Latest', '最新'],
  update: [
    'If you imported an earlier version, its page offers the update.',
    '如果你导入过旧版本，可以在该任务或智能体的页面上更新。',
  ],
  loss: [
    'It can no longer be read or imported. Copies that were imported go on working.',
    '删除后无法再查看或导入这个版本。已经导入的副本不受影响。',
  ],
})

const [router, { attempt, confirm }] = [useRouter(), useFeedback()]
const { id } = props.listing
const load = useLoad(() => api.get('/templates/{id}/versions', at(id)), { on: () => props.listing.version })

async function remove(version: number) {
  if (!(await confirm(shared.deleteTitle(plazaWords.version(version)), t.loss, words.delete))) return
  await attempt(() => api.delete('/templates/{id}/versions/{version}', { params: { path: { id, version } } }))
  await router.replace({ query: {} })
  emit('changed')
  await load.reload()
}
</script>

<template>
  <PanelCard :title="t.versions">
    <LoadState v-slot="{ data }" :load="load">
      <ol class="plain stack">
        <li
          v-for="{ version, note, created_at } in data.items"
          :key="version"
          :aria-label="plazaWords.version(version)"
        >
          <div class="row">
            <strong v-if="version === listing.shown_version">{{ plazaWords.version(version) }}</strong>
            <RouterLink v-else :to="{ query: { version } }">{{ plazaWords.version(version) }}</RouterLink>
            <ToneTag v-if="version === listing.version" tone="good">{{ t.latest }}</ToneTag>
            <span class="grow" />
            <IconButton
              v-if="listing.is_mine && version !== listing.version"
              :icon="Trash2"
              :label="words.delete"
              @click="remove(version)"
            />
            <time class="small muted" :datetime="created_at">{{ formatDate(created_at) }}</time>
          </div>
          <p v-if="note" class="small muted">{{ note }}</p>
        </li>
      </ol>
    </LoadState>
    <p v-if="listing.version > 1 && !listing.is_mine" class="small muted">{{ t.update }}</p>
  </PanelCard>
</template>

<style scoped>
ol {
  gap: 8px;
  max-height: 320px;
  overflow: auto;
  overflow-wrap: anywhere;
}
strong {
  font-weight: 500;
}
p {
  white-space: pre-line;
}
</style>
