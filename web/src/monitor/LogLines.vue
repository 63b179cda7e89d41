<!-- Only the lines in view exist. The chosen one is shown whole below them. -->
<script setup lang="ts">
import { X } from '@lucide/vue'
import { useElementSize } from '@vueuse/core'
import { computed, ref, shallowRef, useId, useTemplateRef, watch } from 'vue'
import CopyButton from '@/common/CopyButton.vue'
import { formatTime } from '@/common/format'
import IconButton from '@/common/IconButton.vue'
import { say, texts, type Pair } from '@/language'
import { translate } from '@/language/server'
import { words } from '@/language/words'
import type { Line } from './log'

const props = defineProps<{ lines: readonly Line[]; nameOf?: (step: string) => string }>()
const isFollowing = defineModel<boolean>('following', { required: true })

const t = texts({ lines: ['Log lines', '日志内容'], whole: ['The whole line', '完整内容'] })
const LEVELS: Record<string, Pair> = {
  debug: ['Debug', '调试'],
  info: ['Info', '信息'],
  warn: ['Warn', '警告'],
  error: ['Error', '错误'],
}

const ROW = 20
const SPARE_ROWS = 10
/** More than fits on any screen; laying out the rest would be wasted. */
const WIDEST = 500

const chosenId = useId()
const viewport = useTemplateRef('viewport')
const { height } = useElementSize(viewport)
const top = ref(0)
const chosen = shallowRef<Line>()

const bottom = computed(() => Math.max(props.lines.length * ROW - height.value, 0))
const first = computed(() => {
  const offset = isFollowing.value ? bottom.value : Math.min(top.value, bottom.value)
  return Math.max(Math.floor(offset / ROW) - SPARE_ROWS, 0)
})
const rows = computed(() => props.lines.slice(first.value, first.value + height.value / ROW + 2 * SPARE_ROWS))

function scrollTo(offset: number) {
  viewport.value?.scrollTo({ top: offset })
  top.value = viewport.value?.scrollTop ?? 0
}
watch([bottom, isFollowing], () => isFollowing.value && scrollTo(bottom.value), { flush: 'post' })

/** A list that shrinks also moves up, but stays at its end. */
function scrolled() {
  const { scrollTop, scrollHeight, clientHeight } = viewport.value!
  if (scrollTop < top.value && scrollHeight - clientHeight - scrollTop > 2) isFollowing.value = false
  top.value = scrollTop
}

function choose(line?: Line) {
  chosen.value = line
  if (line) isFollowing.value = false
}

function move(by: number) {
  const at = chosen.value ? props.lines.indexOf(chosen.value) : -1
  const index = at < 0 ? Math.ceil(top.value / ROW) : Math.min(Math.max(at + by, 0), props.lines.length - 1)
  choose(props.lines[index])
  scrollTo(Math.min(Math.max(top.value, (index + 1) * ROW - height.value), index * ROW))
}
</script>

<template>
  <div class="log-lines" @keydown.esc="choose()">
    <div
      ref="viewport"
      class="viewport mono"
      role="listbox"
      tabindex="0"
      :aria-label="t.lines"
      :aria-activedescendant="chosen && chosenId"
      @scroll.passive="scrolled"
      @wheel.passive="$event.deltaY < 0 && top > 0 && (isFollowing = false)"
      @keydown.up.prevent="move(-1)"
      @keydown.down.prevent="move(1)"
    >
      <div :style="{ height: `${lines.length * ROW}px`, paddingTop: `${first * ROW}px` }">
        <div
          v-for="(line, index) in rows"
          :id="line === chosen ? chosenId : undefined"
          :key="index"
          class="line"
          :class="line.level"
          role="option"
          :aria-selected="line === chosen"
          @click="choose(line === chosen ? undefined : line)"
        >
          <time>{{ formatTime(line.at).slice(5) }}</time>
          <span class="level">{{ say(LEVELS[line.level] ?? [line.level, line.level]) }}</span>
          <span v-if="line.step" class="step clip">{{ nameOf?.(line.step) ?? line.step }}</span>
          <span class="grow clip">{{ translate(line.message).slice(0, WIDEST) }}</span>
        </div>
      </div>
    </div>
    <p v-if="!lines.length" class="nothing"><slot /></p>
    <section v-if="chosen" class="whole row" :aria-label="t.whole">
      <pre class="grow" tabindex="0">{{ translate(chosen.message) }}</pre>
      <CopyButton :text="translate(chosen.message)" />
      <IconButton :icon="X" :label="words.close" @click="choose()" />
    </section>
  </div>
</template>

<style scoped>
/* Dark in both themes. */
.log-lines {
  position: relative;
  display: flex;
  flex-direction: column;
  padding: 6px 0;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: #0d1017;
  color: #d5dae4;
  color-scheme: dark;
}
.viewport {
  flex: 1;
  overflow: hidden auto;
  overflow-anchor: none;
  contain: strict;
}
.line {
  display: flex;
  gap: 10px;
  height: 20px;
  padding: 0 10px;
  line-height: 20px;
  white-space: nowrap;
  cursor: pointer;
}
.line:hover,
.line[aria-selected='true'] {
  background: #202737;
}
time,
.info .level,
.nothing {
  color: #8590a5;
}
.level {
  flex: none;
  width: 5ch;
}
.step {
  max-width: 30%;
  color: #7ba1f5;
}
.warn {
  color: #e5ad55;
}
.error {
  color: #f27d85;
}
.nothing {
  position: absolute;
  inset: 40% 0 auto;
  text-align: center;
}
.whole {
  gap: 0;
  align-items: start;
  padding: 6px 6px 0 10px;
  border-top: 1px solid #2b313d;
}
.whole pre {
  max-height: 130px;
  padding-top: 4px;
  overflow: auto;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
.whole :deep(.n-button) {
  color: inherit !important;
}
</style>
