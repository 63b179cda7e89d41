<script setup lang="ts">
import { ChevronDown, ChevronRight } from '@lucide/vue'
import { NCheckbox, NPagination } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import { formatCount, formatDuration } from '@/common/format'
import StatusTag from '@/common/StatusTag.vue'
import { plural, texts } from '@/language'
import { excerpt } from '@/language/server/failure'
import { countItems, isFailure } from './progress'
import type { Loop } from './record'
import StepDetail from './StepDetail.vue'
import { itemName } from './wording'

const props = defineProps<{ run: string; loop: Loop; nameOf: (step: string) => string }>()

const t = texts({
  title: ['Items', '循环项'],
  done: (done: number, all: number) => [
    `${formatCount(done)} of ${plural(all, 'item')} done`,
    `已完成 ${formatCount(done)} / ${formatCount(all)} 项`,
  ],
  onlyFailed: (count: number) => [`Only the failed (${formatCount(count)})`, `只看失败项（${formatCount(count)}）`],
  page: ['Page', '页码'],
})
const PAGE = 10

const counts = computed(() => countItems(props.loop))
const wantsFailed = ref(counts.value.failed > 0)
const onlyFailed = computed(() => wantsFailed.value && counts.value.failed > 0)
const page = ref(1)
const opened = ref<string>()
watch(onlyFailed, () => (page.value = 1))

const items = computed(() => props.loop.items.filter(({ status }) => !onlyFailed.value || isFailure(status)))
const pages = computed(() => Math.ceil(items.value.length / PAGE))
const shown = computed(() => items.value.slice((Math.min(page.value, pages.value) - 1) * PAGE).slice(0, PAGE))
</script>

<template>
  <section class="items" :aria-label="t.title">
    <div class="row wrap">
      <h3>{{ t.title }}</h3>
      <span class="grow small muted">{{ t.done(counts.done, loop.total ?? loop.items.length) }}</span>
      <NCheckbox v-if="counts.failed" v-model:checked="wantsFailed" size="small">
        {{ t.onlyFailed(counts.failed) }}
      </NCheckbox>
    </div>
    <ol class="plain">
      <li v-for="item in shown" :key="item.id">
        <button
          class="plain row"
          :aria-expanded="item.id === opened"
          @click="opened = item.id === opened ? undefined : item.id"
        >
          <component :is="item.id === opened ? ChevronDown : ChevronRight" :size="14" class="faint" />
          <span class="name">{{ itemName(item.id) }}</span>
          <StatusTag :status="item.status" />
          <span class="grow clip small muted">{{ item.error && excerpt(item.error) }}</span>
          <span v-if="item.duration_ms != null" class="small muted">{{ formatDuration(item.duration_ms) }}</span>
        </button>
        <div v-if="item.id === opened" class="opened stack">
          <StepDetail :run="run" :step="item" :name="nameOf(item.id)" />
        </div>
      </li>
    </ol>
    <NPagination v-if="pages > 1" v-model:page="page" :page-count="pages" size="small" simple :aria-label="t.page" />
  </section>
</template>

<style scoped>
.items {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
}
h3 {
  font-size: 13px;
}
li {
  border-top: 1px solid var(--line);
}
li > button {
  width: 100%;
  padding: 5px 4px;
  font-size: 13px;
}
li > button:hover {
  background: var(--sunken);
}
.name {
  min-width: 7em;
}
.opened {
  gap: 10px;
  padding: 4px 4px 12px 26px;
}
.n-pagination {
  justify-self: end;
}
</style>
