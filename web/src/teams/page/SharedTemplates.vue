<script setup lang="ts">
import { Share2 } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { defineAsyncComponent, shallowRef, watch } from 'vue'
import { api } from '@/api'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import { usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import { plural, texts } from '@/language'
import { listingPath } from '@/plaza/links'
import { at, KIND_ICONS, type Listing } from '@/plaza/plaza'
import { teamWords } from '../teams'

const ImportDialog = defineAsyncComponent(() => import('@/plaza/import/ImportDialog.vue'))

const props = defineProps<{ team: string; news: number }>()
const emit = defineEmits<{ changed: [] }>()

const t = texts({
  none: ['No template is shared yet', '还没有共享模板'],
  noneHint: ['Publish a task or an agent, and choose this team.', '发布任务或智能体时选择本团队，即可在此共享。'],
  uses: (count: number) => [plural(count, 'use'), `使用 ${count} 次`],
  apply: ['Apply to me', '应用到我'],
  unshare: ['Unshare', '取消共享'],
  ask: (name: string) => [`Stop sharing “${name}”?`, `取消共享“${name}”？`],
  effect: ['Copies that members have made stay theirs.', '成员已经应用的副本不受影响。'],
})

const [{ attempt, confirm }, applying] = [useFeedback(), shallowRef<Listing>()]
const listings = usePages(
  (paging) => api.get('/templates', { params: { query: { ...paging, team: props.team } } }),
  {},
  10,
)
watch(() => props.news, listings.reload)

async function unshare({ id, name }: Listing) {
  if ((await confirm(t.ask(name), t.effect, t.unshare)) && (await attempt(() => api.delete('/templates/{id}', at(id)))))
    emit('changed')
}
</script>

<template>
  <PanelCard :title="teamWords.templates">
    <LoadState :load="listings">
      <template #empty><EmptyState :icon="Share2" :title="t.none" :hint="t.noneHint" /></template>
      <template #default="{ data }">
        <ul class="plain">
          <li v-for="listing in data.items" :key="listing.id" class="row" :aria-label="listing.name">
            <component :is="KIND_ICONS[listing.kind]" :size="18" class="link" />
            <div class="grow about">
              <p class="clip">
                <RouterLink class="plain" :to="listingPath(listing)" :title="listing.description">{{
                  listing.name
                }}</RouterLink>
              </p>
              <p class="small muted clip">{{ listing.contributor }} · {{ t.uses(listing.uses) }}</p>
            </div>
            <NButton v-if="listing.may_withdraw" size="small" quaternary @click="unshare(listing)">{{
              t.unshare
            }}</NButton>
            <NButton size="small" secondary type="primary" @click="applying = listing">{{ t.apply }}</NButton>
          </li>
        </ul>
      </template>
    </LoadState>
    <ImportDialog v-if="applying" :listing="applying" to-me @close="applying = undefined" />
  </PanelCard>
</template>

<style scoped>
li {
  padding: 8px 0;
  border-top: 1px solid var(--line);
}
.about {
  margin-left: 4px;
  line-height: 1.45;
}
a:hover {
  color: var(--accent);
}
</style>
