<script setup lang="ts">
import { computed, ref } from 'vue'
import { formatCount } from '@/common/format'
import { plural, texts } from '@/language'
import CutNotice from './CutNotice.vue'
import { jsonLines } from './jsonLines'

const props = defineProps<{ value: unknown }>()

const t = texts({
  cut: (count: string) => [`Showing the first ${count} lines.`, `这里只显示前 ${count} 行。`],
  omitted: (count: number) => [`… and ${plural(count, 'more character')}`, `…还有 ${formatCount(count)} 个字符`],
})

const STEP = 300
const most = ref(STEP)
const json = computed(() => jsonLines(props.value, most.value))
</script>

<template>
  <div>
    <div v-for="(line, index) in json.lines" :key="index" class="line mono" :style="{ '--indent': line.indent.length }">
      {{ line.indent + line.key }}<span :class="line.kind">{{ line.value }}</span
      ><i v-if="line.omitted" class="muted">{{ t.omitted(line.omitted) }}</i
      >{{ line.comma }}
    </div>
    <CutNotice v-if="json.hasMore" :text="t.cut(formatCount(most))" :can-grow="most < 10 * STEP" @more="most += STEP" />
  </div>
</template>

<style scoped>
.line {
  --hang: calc(min(var(--indent), 20) * 1ch + 2ch);
  padding-left: var(--hang);
  text-indent: calc(-1 * var(--hang));
  white-space: pre-wrap;
  word-break: break-all;
}
.string {
  color: var(--good);
}
.number,
.bigint {
  color: var(--accent);
}
.boolean,
.null {
  color: var(--warn);
}
</style>
