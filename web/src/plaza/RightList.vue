<script setup lang="ts">
import { ShieldCheck } from '@lucide/vue'
import { computed } from 'vue'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import IconLines from './IconLines.vue'
import { plazaWords } from './plaza'
import { describeRights, type Right } from './rights'
import type { Slot } from './slots'

const props = defineProps<{ rights: Right[]; slots?: Slot[]; label?: string }>()

const t = texts({
  nothing: ['No file, connection, address or model', '不接触任何文件、连接、网址或模型'],
  wide: ['Wide', '范围大'],
})
const lines = computed(() =>
  props.rights.length
    ? describeRights(props.rights, props.slots ?? [])
    : [{ icon: ShieldCheck, text: t.nothing, isWide: false }],
)
</script>

<template>
  <IconLines v-slot="{ line }" :lines="lines" :label="label ?? plazaWords.touches">
    <ToneTag v-if="line.isWide" tone="warn">{{ t.wide }}</ToneTag>
  </IconLines>
</template>
