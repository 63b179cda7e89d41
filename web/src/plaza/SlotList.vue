<script setup lang="ts">
import { CircleDashed } from '@lucide/vue'
import { computed } from 'vue'
import { iconOf } from '@/configuration/connections/connection'
import IconLines from './IconLines.vue'
import { plazaWords, type Template } from './plaza'
import { blanksOf, describePlaces, slotTitle } from './slots'

const props = defineProps<{ template: Template }>()

const lines = computed(() => {
  const { slots = [] } = props.template
  return blanksOf(props.template).map((slot) => ({
    icon: slot.kind === 'connection' ? iconOf(slot.connection_kinds?.[0] ?? '') : CircleDashed,
    text: slotTitle(slot.name ?? '', slots),
    detail: slot.about || describePlaces(slot, props.template),
  }))
})
</script>

<template>
  <IconLines :lines="lines" :label="plazaWords.needs" />
</template>
