<!-- It gives an agent's id, which outlasts a renaming, and shows one that was named either way. -->
<script setup lang="ts">
import { computed } from 'vue'
import { texts } from '@/language'
import LoadedSelect from '@/schema/LoadedSelect.vue'
import { useAgents } from './agents'

defineProps<{ id: string; placeholder?: string }>()
const named = defineModel<string | null>()

const t = texts({ choose: ['Choose an agent', '选择智能体'], none: ['There are no agents yet', '还没有智能体'] })

const { load, find } = useAgents()
const choices = computed(() => ({ ...load, data: load.data?.map(({ id, name = id }) => ({ value: id, label: name })) }))
</script>

<template>
  <LoadedSelect
    :id="id"
    :model-value="find(named)?.id ?? (named || null)"
    :load="choices"
    :none="t.none"
    :placeholder="placeholder ?? t.choose"
    @update:model-value="named = $event"
  />
</template>
