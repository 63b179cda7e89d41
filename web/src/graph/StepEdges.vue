<!-- The layout has already routed every edge, so they are one drawing that panning does not touch. -->
<script setup lang="ts">
import { Plus, X } from '@lucide/vue'
import { computed } from 'vue'
import { texts } from '@/language'
import { useGraphContext } from './context'
import type { Route } from './layout'

const props = defineProps<{ routes: Route[] }>()

const t = texts({ remove: ['Remove this link', '删除这条连线'] })
const context = useGraphContext()

const find = (key?: string) => props.routes.find((route) => route.key === key)
const selected = computed(() => find(context.selected))
const target = computed(() => find(context.editing?.target))
const canRemove = computed(() => selected.value && context.editing?.canRemove(selected.value.key))
const at = ({ middle }: Route) => ({ left: `${middle.x}px`, top: `${middle.y}px` })
</script>

<template>
  <svg aria-hidden="true" :class="{ editable: context.editing, dragging: context.editing?.isDragging }">
    <marker id="step-arrow" viewBox="0 0 6 6" refX="9" refY="3" markerWidth="5" markerHeight="5" orient="90">
      <polygon points="0,0 6,3 0,6" />
    </marker>
    <g v-for="{ key, path } in routes" :key="key" :data-key="key" @click="context.select(key)">
      <path :d="path" class="reach" />
      <path :d="path" class="line" :marker-end="context.editing && 'url(#step-arrow)'" />
    </g>
    <path v-for="route in [selected, target].filter(Boolean)" :key="route?.key" :d="route?.path" class="lit" />
  </svg>
  <span v-if="target" class="knob target" :style="at(target)"><Plus :size="14" /></span>
  <button
    v-else-if="selected && canRemove"
    class="knob nopan"
    :style="at(selected)"
    :aria-label="t.remove"
    :title="t.remove"
    @click="context.editing?.remove(selected.key)"
  >
    <X :size="14" />
  </button>
</template>

<style scoped>
svg:not(.lucide) {
  position: absolute;
  z-index: -1;
  overflow: visible;
  pointer-events: none;
}
g path,
.lit {
  fill: none;
}
polygon {
  fill: var(--faint);
}
.line {
  stroke: var(--faint);
  stroke-width: 1.3;
}
.lit,
g:hover .line {
  stroke: var(--accent);
  stroke-width: 2;
}
.editable .reach {
  stroke-width: 20;
  pointer-events: stroke;
  cursor: pointer;
}
.dragging .reach {
  stroke-width: 80;
}
.knob {
  position: absolute;
  display: grid;
  place-items: center;
  width: 22px;
  height: 22px;
  margin: -11px;
  padding: 0;
  border: 1px solid var(--accent);
  border-radius: 50%;
  background: var(--surface);
  color: var(--accent);
  pointer-events: all;
  cursor: pointer;
}
.target {
  z-index: 2000;
  background: var(--accent);
  color: var(--surface);
  pointer-events: none;
}
</style>
