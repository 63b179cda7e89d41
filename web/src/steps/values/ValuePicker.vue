<!-- The tree of values. The focus stays in its search box, whose arrow keys move through it. -->
<script setup lang="ts">
import { ChevronDown, ChevronRight, Play, Search } from '@lucide/vue'
import { NInput, NSpin } from 'naive-ui'
import { computed, nextTick, onMounted, reactive, ref, useId, useTemplateRef, watch } from 'vue'
import { texts } from '@/language'
import { iconOf } from '../skillIcons'
import TrialTrouble from '../TrialTrouble.vue'
import type { Scope } from './scope'
import { previewOf, search, type ValueNode } from './tree'

interface Row extends ValueNode {
  key: string
  depth: number
  isOpen: boolean
}

const props = defineProps<{ scope: Scope; isForLoop?: boolean }>()
const emit = defineEmits<{ pick: [source: string]; close: [] }>()

const t = texts({
  title: ['Pick a value', '选择值'],
  search: ['Search names and values', '搜索名称或值'],
  none: ['Nothing matches', '没有匹配的值'],
  noLists: ['No earlier step or input gives a list.', '前面的步骤和任务输入中没有列表。'],
  more: ['Search to see the rest', '其余内容请搜索'],
})

const MOST_ROWS = 400
const id = useId()
const input = useTemplateRef('input')
const query = ref('')
const active = ref(0)
const toggled = reactive(new Map<string, boolean>())
const tested = ref<string>()

const tree = computed(() => props.scope.tree(!!props.isForLoop))
const rows = computed(() => {
  const sought = query.value.trim()
  const flatten = (nodes: ValueNode[], parent: string, depth: number): Row[] =>
    nodes.flatMap((node, at) => {
      const key = `${parent}/${node.step?.id ?? node.source ?? node.label}`
      const isOpen = toggled.get(key) ?? (!!sought || (depth === 0 && (at === 0 || !!props.isForLoop)))
      return [{ ...node, key, depth, isOpen }, ...(isOpen ? flatten(node.children ?? [], key, depth + 1) : [])]
    })
  return flatten(sought ? search(tree.value, sought) : tree.value, '', 0).slice(0, MOST_ROWS)
})

watch(query, () => {
  toggled.clear()
  active.value = Math.max(query.value ? rows.value.findIndex(({ source }) => source) : 0, 0)
})
onMounted(() => nextTick(() => input.value?.inputElRef?.focus({ preventScroll: true })))

function choose({ source, test, key, isOpen }: Row) {
  if (source) return emit('pick', source)
  if (!test) return void toggled.set(key, !isOpen)
  tested.value = test.id
  void props.scope.trials.test(test).then(() => input.value?.focus())
}

function moveTo(place: number) {
  active.value = (place + rows.value.length) % rows.value.length || 0
  document.getElementById(`${id}-${active.value}`)?.scrollIntoView({ block: 'nearest' })
}

function press(event: KeyboardEvent) {
  const { key } = event
  const row = rows.value[active.value]
  if (key === 'Escape' || key === 'Tab') emit('close')
  else if (key === 'ArrowDown' || key === 'ArrowUp') moveTo(active.value + (key === 'ArrowUp' ? -1 : 1))
  else if (row && key === 'Enter') choose(row)
  else if (!row || query.value || (key !== 'ArrowLeft' && key !== 'ArrowRight')) return
  else if (row.children && row.isOpen === (key === 'ArrowLeft')) choose(row)
  else if (key === 'ArrowLeft')
    moveTo(
      rows.value
        .slice(0, active.value + 1)
        .map(({ depth }) => depth)
        .lastIndexOf(Math.max(row.depth - 1, 0)),
    )
  event.preventDefault()
  event.stopPropagation()
}
</script>

<template>
  <div class="value-picker" role="dialog" :aria-label="t.title">
    <NInput
      ref="input"
      v-model:value="query"
      :placeholder="t.search"
      :input-props="{
        role: 'combobox',
        autocomplete: 'off',
        'aria-label': t.search,
        'aria-expanded': true,
        'aria-controls': id,
        'aria-activedescendant': `${id}-${active}`,
      }"
      @keydown="press"
    >
      <template #prefix><Search :size="15" class="faint" /></template>
    </NInput>
    <TrialTrouble v-if="tested" :trials="scope.trials" :step-id="tested" />
    <div :id="id" class="rows" role="tree" :aria-label="t.title" tabindex="-1">
      <div
        v-for="(row, at) in rows"
        :id="`${id}-${at}`"
        :key="row.key"
        class="row node"
        :class="{ active: at === active, top: !row.depth, test: row.test }"
        :style="{ paddingLeft: `${4 + row.depth * 14}px` }"
        role="treeitem"
        :aria-level="row.depth + 1"
        :aria-expanded="row.children && row.isOpen"
        :aria-selected="at === active"
        @mousedown.prevent
        @mousemove="active = at"
        @click="choose(row)"
      >
        <span class="mark">
          <component :is="row.isOpen ? ChevronDown : ChevronRight" v-if="row.children" :size="14" class="muted" />
          <NSpin v-else-if="row.test && row.test.id === scope.trials.testing" :size="12" />
          <Play v-else-if="row.test" :size="12" />
        </span>
        <component :is="iconOf(row.step.skill)" v-if="row.step" :size="14" class="muted" />
        <span class="label clip" :title="row.label">{{ row.label }}</span>
        <span class="sample small muted clip" :title="previewOf(row.sample)">{{ previewOf(row.sample) }}</span>
      </div>
      <p v-if="!rows.length || rows.length === MOST_ROWS" class="note muted">
        {{ rows.length ? t.more : query ? t.none : t.noLists }}
      </p>
    </div>
  </div>
</template>

<style scoped>
.value-picker {
  display: flex;
  flex-direction: column;
  gap: 6px;
  width: min(388px, 90vw);
  height: min(420px, 46vh);
  padding: 8px;
}
.rows {
  flex: 1;
  overflow-y: auto;
  outline: none;
}
.node {
  gap: 5px;
  height: 28px;
  padding-right: 8px;
  border-radius: 5px;
  font-size: 13px;
  cursor: pointer;
}
.active {
  background: var(--accent-soft);
}
.top {
  font-weight: 600;
}
.test {
  color: var(--accent);
}
.mark {
  display: flex;
  flex: 0 0 14px;
}
.sample {
  flex: 1 1 0;
  padding-left: 10px;
  text-align: end;
}
.note {
  padding: 16px;
  text-align: center;
}
</style>
