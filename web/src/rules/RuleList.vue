<!-- Only the rules in view exist. A rule is moved by dragging its handle, or with the keys on it. -->
<script setup lang="ts">
import { GripVertical, Pencil, Trash2 } from '@lucide/vue'
import { NCheckbox, NVirtualList } from 'naive-ui'
import { nextTick, ref, useTemplateRef } from 'vue'
import { canEdit } from '@/api/space'
import IconButton from '@/common/IconButton.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import { canJoin } from './merging'
import { isMovable, moveOnto } from './order'
import RuleRow from './RuleRow.vue'
import type { Rule } from './rules'
import type { useRules } from './useRules'

/** While there is a list of `chosen` rules, the handles give way to boxes for merging. */
const props = defineProps<{ rules: ReturnType<typeof useRules>; shown: Rule[]; chosen?: Rule[] }>()
defineEmits<{ edit: [rule: Rule]; choose: [rule: Rule] }>()

const t = texts({
  move: ['Move', '调整顺序'],
  moveHelp: ['Drag it, or press ↑, ↓, Home or End', '拖动，或按 ↑、↓、Home、End 键'],
  moved: (place: number, count: number) => [`Now ${place} of ${count}`, `已移到第 ${place} 位，共 ${count} 条`],
  choose: ['Merge this rule', '合并这条规则'],
})
const LEAST_HEIGHT = 66
const DRAGGED = 'application/x-lingshu-rule'
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity }

const [root, list] = [useTemplateRef('root'), useTemplateRef('list')]
const announcement = ref('')
const dragged = ref<string>()
const over = ref<{ id: string; edge: 'above' | 'below' }>()
/** A rule that has moved out of view gets the focus back when its row appears. */
let following: string | undefined

const placeOf = (id?: string) => props.rules.all.findIndex((rule) => rule.id === id)

function put(id: string, target: string): boolean {
  const move = moveOnto(props.rules.all, id, target)
  if (!move) return false
  props.rules.move(move)
  announcement.value = t.moved(placeOf(id) + 1, props.rules.all.length)
  return true
}

function refocus() {
  const handle = following && root.value?.querySelector<HTMLElement>(`[data-rule="${following}"]`)
  if (!handle) return
  following = undefined
  handle.focus({ preventScroll: true })
  handle.closest('article')?.scrollIntoView({ block: 'nearest' })
}

async function step(event: KeyboardEvent, { id }: Rule) {
  const by = STEPS[event.key]
  if (!by) return
  event.preventDefault()
  const movable = props.shown.filter(isMovable)
  const to = Math.min(Math.max(movable.findIndex((rule) => rule.id === id) + by, 0), movable.length - 1)
  if (!put(id, movable[to]!.id)) return
  following = id
  await nextTick()
  refocus()
  if (following) list.value?.scrollTo({ key: id, debounce: false })
}

function lift(event: DragEvent, { id }: Rule) {
  dragged.value = id
  event.dataTransfer!.setData(DRAGGED, id)
  event.dataTransfer!.effectAllowed = 'move'
  event.dataTransfer!.setDragImage((event.target as Element).closest('article')!, 10, 20)
}

function hover(event: DragEvent, rule: Rule) {
  if (!event.dataTransfer?.types.includes(DRAGGED) || !isMovable(rule) || rule.id === dragged.value) return
  event.preventDefault()
  over.value = { id: rule.id, edge: placeOf(rule.id) < placeOf(dragged.value) ? 'above' : 'below' }
}

function drop(event: DragEvent, { id }: Rule) {
  over.value = undefined
  put(event.dataTransfer!.getData(DRAGGED), id)
}
</script>

<template>
  <div ref="root" @dragleave="over = undefined">
    <NVirtualList
      ref="list"
      v-slot="{ item: rule }: { item: Rule }"
      style="max-height: max(420px, 100vh - 200px)"
      key-field="id"
      item-resizable
      :items="shown"
      :item-size="LEAST_HEIGHT"
      :scrollbar-props="{ trigger: 'none' }"
    >
      <RuleRow
        :key="rule.id"
        :rule="rule"
        :class="over?.id === rule.id && over.edge"
        @enable="rules.enable(rule, $event)"
        @verify="rules.verify(rule)"
        @dragenter="hover($event, rule)"
        @dragover="hover($event, rule)"
        @drop.prevent="drop($event, rule)"
        @vue:mounted="refocus"
      >
        <template #lead>
          <span class="lead">
            <NCheckbox
              v-if="chosen"
              :checked="chosen.some(({ id }) => id === rule.id)"
              :disabled="!canJoin(rule, chosen)"
              :aria-disabled="!canJoin(rule, chosen)"
              :aria-label="t.choose"
              @update:checked="$emit('choose', rule)"
            />
            <!-- Firefox cannot drag a button. -->
            <span
              v-else-if="canEdit && isMovable(rule)"
              class="faint handle"
              role="button"
              tabindex="0"
              draggable="true"
              :data-rule="rule.id"
              :aria-label="t.move"
              :title="t.moveHelp"
              @dragstart="lift($event, rule)"
              @keydown="step($event, rule)"
            >
              <GripVertical :size="16" />
            </span>
          </span>
        </template>
        <template v-if="canEdit && !rule.for_all">
          <IconButton v-if="rule.may.delete" :icon="Trash2" :label="words.delete" @click="rules.remove(rule)" />
          <IconButton v-if="rule.may.edit" :icon="Pencil" :label="words.edit" @click="$emit('edit', rule)" />
        </template>
      </RuleRow>
    </NVirtualList>
    <p class="unseen" aria-live="polite">{{ announcement }}</p>
  </div>
</template>

<style scoped>
.lead,
.handle {
  display: grid;
  flex: none;
  place-items: center;
  width: 22px;
  height: 22px;
}
.handle {
  border-radius: 4px;
  cursor: grab;
}
.handle:focus-visible {
  outline-offset: -2px;
}
article {
  padding-right: 8px;
  /* Or the list would scroll along with a rule that is moved. */
  overflow-anchor: none;
}
.above {
  box-shadow: inset 0 2px var(--accent);
}
.below {
  box-shadow: inset 0 -2px var(--accent);
}
.unseen {
  position: fixed;
  clip-path: inset(50%);
}
</style>
