<!-- One template. `?version=` shows an earlier version of it. -->
<script setup lang="ts">
import { FileDown } from '@lucide/vue'
import { NAlert, NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { useRoute } from 'vue-router'
import { api, apiUrl } from '@/api'
import { spaces } from '@/api/space'
import { useFeedback } from '@/common/feedback'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import { fetchAndSave } from '@/configuration/download'
import { language, texts } from '@/language'
import HistoryList from '../HistoryList.vue'
import ListingCard from '../ListingCard.vue'
import { plazaWords, readListing } from '../plaza'
import RightList from '../RightList.vue'
import SlotList from '../SlotList.vue'
import { blanksOf } from '../slots'
import TemplateOutline from '../TemplateOutline.vue'
import AuthorButtons from './AuthorButtons.vue'
import FeedbackPanel from './FeedbackPanel.vue'
import VersionList from './VersionList.vue'

const props = defineProps<{ id: string }>()

const t = texts({
  download: ['Download as a file', '下载为文件'],
  earlier: (version: number) => [
    `You are looking at version ${version}, which is not the latest.`,
    `当前查看的是第 ${version} 版，不是最新版本。`,
  ],
  latest: ['See the latest', '查看最新版本'],
  team: (name: string) => [`Only the members of “${name}” see this template.`, `只有“${name}”的成员可以看到这个模板。`],
})

const [route, { attempt }] = [useRoute(), useFeedback()]
const version = computed(() => Number(route.query.version) || undefined)
const load = useLoad(() => readListing(props.id, version.value), { on: () => [version.value, language.value] })
const team = computed(() => spaces.value.find(({ id }) => id === load.data?.team))
const path = { id: props.id }

const revision = ref(0)
function changed() {
  revision.value++
  void load.reload()
}

/** It is fetched first, since a download would not say that it awaits an admin's approval. */
function save(version: number) {
  return attempt(() => fetchAndSave(apiUrl(`/templates/${props.id}/file`, { version: String(version) })))
}
</script>

<template>
  <div class="page">
    <LoadState v-slot="{ data: listing }" :load="load">
      <ListingCard :listing="listing" :version="version" wide>
        <NButton size="small" quaternary @click="save(listing.shown_version)">
          <template #icon><FileDown :size="14" /></template>{{ t.download }}
        </NButton>
        <span class="grow" />
        <AuthorButtons :listing="listing" @changed="changed" />
      </ListingCard>
      <p v-if="team" class="small muted">{{ t.team(team.name) }}</p>
      <NAlert v-if="listing.shown_version !== listing.version" type="info">
        {{ t.earlier(listing.shown_version) }} <RouterLink :to="{ query: {} }">{{ t.latest }}</RouterLink>
      </NAlert>
      <div class="halves">
        <div class="stack">
          <PanelCard :title="plazaWords.does"><TemplateOutline :template="listing.template" /></PanelCard>
          <FeedbackPanel :listing="listing" @rated="load.reload" />
        </div>
        <div class="stack">
          <PanelCard :title="plazaWords.touches"
            ><RightList :rights="listing.rights" :slots="listing.slots"
          /></PanelCard>
          <PanelCard v-if="blanksOf(listing.template).length" :title="plazaWords.needs"
            ><SlotList :template="listing.template"
          /></PanelCard>
          <VersionList :listing="listing" @changed="changed" />
          <PanelCard :title="plazaWords.history">
            <HistoryList
              :page="(query) => api.get('/templates/{id}/history', { params: { path, query } })"
              :revision="revision"
            />
          </PanelCard>
        </div>
      </div>
    </LoadState>
  </div>
</template>

<style scoped>
.page {
  max-width: 1240px;
}
.halves {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 14px;
}
@media (min-width: 1000px) {
  .halves {
    grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
  }
}
</style>
