<!-- A log of any length. It fills the height that it is given; hand it a new array when lines arrive. -->
<script setup lang="ts">
import { Download } from '@lucide/vue'
import { refDebounced } from '@vueuse/core'
import { NCheckbox, NRadioButton, NRadioGroup } from 'naive-ui'
import { computed, ref, useId } from 'vue'
import { hasLevel } from '@/api/space'
import { download } from '@/common/download'
import { formatCount } from '@/common/format'
import IconButton from '@/common/IconButton.vue'
import SearchBox from '@/common/SearchBox.vue'
import { language, plural, texts } from '@/language'
import { growingFilter, lineFilter, logText, type Line, type Threshold } from './log'
import LogLines from './LogLines.vue'

const props = defineProps<{
  lines: readonly Line[]
  /** The download's name, without `.log`. */
  name: string
  /** What to call a line's step. */
  nameOf?: (step: string) => string
}>()

const t = texts({
  level: ['Level', '级别'],
  all: ['All', '全部'],
  warn: ['Warnings and errors', '警告和错误'],
  error: ['Errors', '仅错误'],
  search: ['Search the log', '搜索日志'],
  follow: ['Auto-scroll', '自动滚动'],
  download: ['Download the lines shown', '下载当前显示的日志'],
  count: (all: number) => [plural(all, 'line'), `${formatCount(all)} 行`],
  some: (some: number, all: number) => [
    `${formatCount(some)} of ${plural(all, 'line')}`,
    `${formatCount(some)} / ${formatCount(all)} 行`,
  ],
  empty: ['Nothing has been logged yet.', '暂无日志。'],
  noMatch: ['No line matches.', '没有符合条件的日志。'],
})

const THRESHOLDS: Threshold[] = ['all', 'warn', 'error']

const group = useId()
const threshold = ref<Threshold>('all')
const typed = ref('')
const search = refDebounced(typed, 150)
const isFollowing = ref(true)

const isFiltered = computed(() => threshold.value !== 'all' || !!search.value)
const filter = computed(() => {
  // What a search finds depends on the language.
  void language.value
  return growingFilter(lineFilter(threshold.value, search.value, props.nameOf))
})
const shown = computed(() => (isFiltered.value ? filter.value(props.lines) : props.lines))
</script>

<template>
  <div class="log-view">
    <div class="row wrap">
      <NRadioGroup v-model:value="threshold" size="small" :name="group" role="radiogroup" :aria-label="t.level">
        <NRadioButton v-for="each in THRESHOLDS" :key="each" :value="each" :label="t[each]" />
      </NRadioGroup>
      <SearchBox v-model="typed" class="search" size="small" :label="t.search" />
      <span class="count small muted">{{
        isFiltered ? t.some(shown.length, lines.length) : t.count(lines.length)
      }}</span>
      <div class="row">
        <NCheckbox v-model:checked="isFollowing" size="small">{{ t.follow }}</NCheckbox>
        <IconButton
          v-if="!hasLevel"
          :icon="Download"
          :label="t.download"
          :disabled="!shown.length"
          @click="download(`${name}.log`, logText(shown, nameOf))"
        />
      </div>
    </div>
    <LogLines v-model:following="isFollowing" :lines="shown" :name-of="nameOf">
      {{ lines.length ? t.noMatch : t.empty }}
    </LogLines>
  </div>
</template>

<style scoped>
.log-view {
  display: grid;
  grid-template: auto minmax(240px, 1fr) / minmax(0, 1fr);
  gap: 8px;
}
.search {
  flex: 1 1 110px;
  width: 0;
  max-width: 240px;
}
.count {
  margin-right: auto;
}
</style>
