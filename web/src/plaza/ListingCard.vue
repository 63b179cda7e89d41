<!-- It is `wide` at the head of the listing's own page, where the slot holds further buttons. -->
<script setup lang="ts">
import { Download, MessageSquare, Terminal } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, defineAsyncComponent, ref } from 'vue'
import { formatDate, formatTime } from '@/common/format'
import ToneTag from '@/common/ToneTag.vue'
import { listingPath, plazaPath } from './links'
import { KIND_ICONS, plazaWords, type Listing } from './plaza'
import StarScore from './StarScore.vue'

const ApiDialog = defineAsyncComponent(() => import('./agents/ApiDialog.vue'))
const ImportDialog = defineAsyncComponent(() => import('./import/ImportDialog.vue'))

/** `version` is the one to import, if not the latest. */
const props = defineProps<{ listing: Listing; version?: number; wide?: boolean }>()

const MOST_TAGS = 4

const showing = ref<'import' | 'use' | 'api'>()
const tags = computed(() => props.listing.tags.slice(0, props.wide ? undefined : MOST_TAGS))
const byline = computed(() => [props.listing.contributor, props.listing.category].filter(Boolean).join(' · '))
</script>

<template>
  <article class="card stack listing" :class="{ wide }" :aria-label="listing.name">
    <header class="row">
      <span class="link emblem"><component :is="KIND_ICONS[listing.kind]" :size="20" /></span>
      <div class="grow">
        <h2 :class="{ clip: !wide }" :title="listing.name">
          <RouterLink class="plain" :to="listingPath(listing)">{{ listing.name }}</RouterLink>
        </h2>
        <p class="small muted clip" :title="byline">{{ byline }}</p>
      </div>
      <ToneTag v-if="listing.withdrawn" tone="warn">{{ plazaWords.withdrawn }}</ToneTag>
      <ToneTag v-else-if="listing.kind === 'outside'" tone="accent">{{ plazaWords.outside }}</ToneTag>
      <ToneTag v-else-if="listing.is_shipped" tone="idle">{{ plazaWords.shipped }}</ToneTag>
    </header>
    <p class="muted summary">{{ listing.description }}</p>
    <ul class="plain row wrap small tags" :aria-label="plazaWords.tags">
      <li v-for="tag in tags" :key="tag" class="clip">
        <RouterLink class="plain" :to="{ path: plazaPath(listing.kind), query: { tag } }">{{ tag }}</RouterLink>
      </li>
    </ul>
    <p class="row wrap small muted figures">
      <span>{{ plazaWords.uses(listing.uses) }}</span>
      <StarScore :listing="listing" />
      <span v-if="wide || listing.version > 1">{{ plazaWords.version(listing.version) }}</span>
      <time :datetime="listing.updated_at" :title="formatTime(listing.updated_at)">{{
        formatDate(listing.updated_at)
      }}</time>
    </p>
    <footer class="row wrap">
      <template v-if="!listing.withdrawn">
        <NButton
          v-if="listing.kind === 'task'"
          size="small"
          :secondary="!wide"
          type="primary"
          @click="showing = 'import'"
        >
          <template #icon><Download :size="14" /></template>{{ plazaWords.importTask }}
        </NButton>
        <template v-else>
          <NButton size="small" :secondary="!wide" type="primary" @click="showing = 'use'">
            <template #icon><MessageSquare :size="14" /></template>{{ plazaWords.use }}
          </NButton>
          <NButton v-if="listing.kind === 'agent'" size="small" quaternary @click="showing = 'import'">
            {{ plazaWords.copyAgent }}
          </NButton>
          <NButton size="small" quaternary @click="showing = 'api'">
            <template #icon><Terminal :size="14" /></template>{{ plazaWords.api }}
          </NButton>
        </template>
      </template>
      <slot />
      <RouterLink
        v-if="!wide && (listing.kind === 'task' || listing.withdrawn)"
        class="small details"
        :to="listingPath(listing)"
      >
        {{ plazaWords.details }}
      </RouterLink>
    </footer>
    <ApiDialog v-if="showing === 'api'" :listing="listing" @close="showing = undefined" />
    <ImportDialog
      v-else-if="showing"
      :listing="listing"
      :version="showing === 'import' ? version : undefined"
      :as-it-is="showing === 'use'"
      @close="showing = undefined"
    />
  </article>
</template>

<style scoped>
.listing {
  gap: 10px;
  min-width: 0;
  padding-bottom: 12px;
  overflow-wrap: anywhere;
}
header {
  line-height: 1.35;
}
.emblem {
  display: flex;
  padding: 10px;
  border-radius: 10px;
  background: var(--accent-soft);
}
h2 {
  font-size: 15px;
}
a.plain:hover {
  color: var(--accent);
}
.summary {
  font-size: 13px;
}
.listing:not(.wide) > .summary {
  display: -webkit-box;
  height: 3.1em;
  overflow: hidden;
  -webkit-line-clamp: 2;
  -webkit-box-orient: vertical;
}
.tags {
  gap: 4px;
}
.tags > li {
  padding: 1px 8px;
  border-radius: 4px;
  background: var(--idle-soft);
}
.figures {
  gap: 2px 14px;
  margin-top: auto;
}
footer {
  gap: 4px 2px;
  min-height: 39px;
  padding-top: 10px;
  border-top: 1px solid var(--line);
}
.details {
  margin-left: auto;
}
.wide h2 {
  font-size: 17px;
}
.wide > .summary {
  font-size: 14px;
  white-space: pre-line;
}
.wide > :is(.summary, .tags):empty {
  display: none;
}
</style>
