<!-- Comparisons of which all, or any, must hold. A group within a group comes from branches within branches. -->
<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { texts } from '@/language'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import { isGroup, newRule, type Condition, type Group } from './conditions'
import RuleRow from './RuleRow.vue'
import PickButton from './values/PickButton.vue'
import { useScope } from './values/scope'

const group = defineModel<Group>({ required: true })

const t = texts({
  add: ['Add a condition', '添加条件'],
  join: ['How the conditions combine', '条件的组合方式'],
  and: ['All of these hold', '满足以下全部条件'],
  or: ['Any of these holds', '满足以下任一条件'],
})

const scope = useScope()!
const joins = computed(() => (['and', 'or'] as const).map((value) => ({ value, label: t[value] })))

function replace(at: number, part?: Condition) {
  const parts = [...group.value.parts]
  parts.splice(at, 1, ...(part && !(isGroup(part) && !part.parts.length) ? [part] : []))
  group.value = { ...group.value, parts }
}
</script>

<template>
  <div class="conditions" :class="{ several: group.parts.length > 1 }">
    <ChoiceSelect
      v-if="group.parts.length > 1"
      class="join"
      size="small"
      :value="group.join"
      :options="joins"
      :label="t.join"
      @update:value="group = { ...group, join: $event }"
    />
    <template v-for="(part, at) in group.parts" :key="at">
      <ConditionGroup v-if="isGroup(part)" :model-value="part" @update:model-value="replace(at, $event)" />
      <RuleRow v-else :model-value="part" @update:model-value="replace(at, $event)" @remove="replace(at)" />
    </template>
    <PickButton
      v-slot="{ open }"
      is-at-start
      @pick="replace(group.parts.length, newRule($event, scope.sampleOf($event)))"
    >
      <NButton size="small" dashed class="add" aria-haspopup="dialog" @click="open">
        <template #icon><Plus :size="14" /></template>
        {{ t.add }}
      </NButton>
    </PickButton>
  </div>
</template>

<style scoped>
.conditions {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
}
.several {
  gap: 12px;
  padding-left: 10px;
  border-left: 2px solid var(--line);
}
.join {
  width: 180px;
}
.add {
  justify-self: start;
}
</style>
