<!-- The loading, failed and empty states of whatever a page has loaded. -->
<script setup lang="ts" generic="T">
import { CloudOff } from '@lucide/vue'
import { NAlert, NButton, NSpin } from 'naive-ui'
import { computed } from 'vue'
import { describeError } from '@/api/error'
import { texts } from '@/language'
import { words } from '@/language/words'
import EmptyState from './EmptyState.vue'
import type { Load } from './load'
import { useOnce } from './once'

const props = defineProps<{ load: Load<T> & { more?(): Promise<void> } }>()
defineSlots<{ default(props: { data: T }): unknown; empty?(): unknown }>()

const t = texts({
  failed: ['This could not be loaded', '加载失败'],
  stale: ['What is shown may be out of date.', '显示的内容可能已过时。'],
})

const stale = useOnce(() =>
  props.load.data !== undefined && props.load.error ? describeError(props.load.error) : undefined,
)

const list = computed(() => {
  const data = props.load.data as unknown[] | { items?: unknown[]; next?: unknown } | undefined
  return Array.isArray(data) ? { items: data, next: null } : data
})
</script>

<template>
  <template v-if="load.data !== undefined">
    <NAlert v-if="stale" type="warning" class="stale">{{ stale }} {{ t.stale }}</NAlert>
    <slot v-if="$slots.empty && list?.items?.length === 0" name="empty" />
    <slot v-else :data="load.data" />
    <div v-if="load.more && list?.next" class="more">
      <NButton size="small" quaternary @click="load.more">{{ words.loadMore }}</NButton>
    </div>
  </template>
  <EmptyState v-else-if="load.error" role="alert" :icon="CloudOff" :title="t.failed" :hint="describeError(load.error)">
    <NButton @click="load.reload">{{ words.retry }}</NButton>
  </EmptyState>
  <div v-else class="loading" role="status" :aria-label="words.loading"><NSpin size="small" /></div>
</template>

<style scoped>
.stale {
  margin-bottom: 12px;
}
.more {
  padding: 8px;
  text-align: center;
}
.loading {
  display: grid;
  place-items: center;
  min-height: 160px;
}
</style>
